// All that the page says around its buttons, worked out from the state alone, so the two can never disagree.
import { number } from './page.js';
import { amountOf, bestOf, countOf, describe, iconOf, inFull, within } from './rewards.js';
import { MOST_AT_ONCE, closure, drawsLeft } from './server.js';

const PROBLEMS = {
  OFFLINE: { label: 'Reconnecting…', title: 'No connection', text: 'The game cannot be reached. We keep trying.' },
  BAD_PLAYER: { label: 'Choose a player', title: 'Who is playing?', text: 'A player id is a whole number that fits in 64 bits, such as 42.' },
  PLAYER_ERASED: { label: 'Not available', title: 'This player was erased', text: 'They can no longer take part in this event.' },
  UNKNOWN_CAMPAIGN: { label: 'Not available', title: 'There is no such event', text: 'Choose one from the list above.' },
};

/** Where the player stands, in the order in which the server would refuse a spin. */
export function situation({ status, odds, wheelRules, quotes, now }) {
  if (status.campaignState !== 'OPEN') return status.campaignState;
  if (status.cycleComplete) return 'COMPLETE';
  if (!status.chestOpened) return 'CHEST';
  if (closure(wheelRules, now)) return `WHEEL_${closure(wheelRules, now)}`;
  if (drawsLeft(odds) === 0) return odds.prizes[0].copies === null ? 'ALL_OWNED' : 'BOX_EMPTY';
  return status.spinAvailable > 0 || quotes.length ? 'READY' : 'NO_SPINS';
}

const held = ({ wallet }, asset) => wallet?.balances.find((it) => it.asset === asset)?.amount ?? 0;

/** The move that buys a quote's spins at the odds and the price shown, with the first asset of which the player has enough. */
function purchase(view, quote) {
  const ways = Object.entries(quote?.amounts ?? {});
  const [asset, amount] = ways.find(([name, price]) => held(view, name) >= price) ?? ways[0] ?? [];
  return asset && { count: quote.spins, price: { version: view.odds.version, asset, amount } };
}

/** Each button spends the player's own spins before it sells any. */
function moves(view) {
  const count = Math.min(MOST_AT_ONCE, view.status.spinAvailable);
  return {
    move: count > 0 ? { count: 1 } : purchase(view, view.quotes[0]),
    moveMany: count > 1 ? { count } : purchase(view, view.quotes[1]),
  };
}

/** What a button says: the move, and under it the price. */
export const labelOf = ({ count, price }) => (price
  ? [`Buy ${countOf(count, 'spin')}`, price.amount ? `${iconOf(amountOf(price))} ${describe(amountOf(price).reward)}` : 'Free']
  : [count > 1 ? `Spin ×${count}` : 'Spin']);

const SITUATIONS = {
  NOT_STARTED: ({ campaign, now }) =>
    ({ label: 'Coming soon', title: 'Not open yet', text: campaign.startsAt && `This event starts ${within(campaign.startsAt, now)}.` }),
  ENDED: () => ({ label: 'Ended', title: 'Thanks for playing', text: 'This event has ended.' }),
  PAUSED: () => ({ label: 'Paused', title: 'A short break', text: 'This event is paused.' }),
  COMPLETE: (view) => ({ label: 'Goal reached', title: 'You made it!', text: afterTheGoal(view) }),
  CHEST: () => ({ label: 'Open the chest', title: 'A chest for you!', text: 'Tap it to start the round. It costs no spin.', move: { chest: true } }),
  BOX_EMPTY: () => ({ label: 'Box empty', title: 'You got them all!', text: 'The box is empty.' }),
  ALL_OWNED: () => ({ label: 'All yours', title: 'You got them all!', text: 'You have every prize of this wheel.' }),
  WHEEL_NOT_STARTED: ({ wheelRules, now }) =>
    ({ label: 'Coming soon', title: 'Not open yet', text: `This wheel starts ${within(wheelRules.startsAt, now)}.` }),
  WHEEL_ENDED: () => ({ label: 'Ended', title: 'Thanks for playing', text: 'This wheel has ended.' }),
  NO_SPINS: () => ({ label: 'No spins left', title: 'Out of spins' }),
  READY(view) {
    const offered = moves(view);
    return { label: labelOf(offered.move || { count: 1 }), title: 'Feeling lucky?', ...offered };
  },
};

/** The instant, unless the event ends first. */
const beforeTheEnd = (instant, { endsAt }) => (endsAt && new Date(instant) >= new Date(endsAt) ? null : instant);

/** Free spins and those of the round may lapse before the next round, so only the others are promised. */
const savedSpins = ({ keptSpins, waitingSpins }) => keptSpins + waitingSpins;

function afterTheGoal({ status, campaign, rules, now }) {
  const next = beforeTheEnd(status.cycleEndsAt, campaign);
  if (!next) return 'You have finished this event.';
  const saved = savedSpins(status);
  return `Your next ${rules.hasChest ? 'chest comes' : 'round starts'} ${within(next, now)}.`
    + (saved ? ` You keep ${countOf(saved, 'spin')} for it.` : '');
}

/** The line under the buttons: how many spins the player has, and when more come. */
function spinsLine({ view, problem }) {
  if (!view || ['NOT_STARTED', 'ENDED'].includes(situation(view)) || view.status.cycleComplete) return {};
  const { status, rules, campaign, now } = view;
  const next = beforeTheEnd(status.nextRefill ?? (rules.dailySpins > 0 ? status.nextDailyReset : null), campaign);
  const spins = status.spinAvailable + status.waitingSpins;
  const { move, moveMany } = moves(view);
  const { asset } = move?.price ?? moveMany?.price ?? {};
  const money = asset && view.wallet && `You have ${describe(amountOf({ asset, amount: held(view, asset) }).reward)}`;
  return {
    ...(spins || !asset ? { spins: number(spins), spinsUnit: spins === 1 ? 'spin left' : 'spins left' } : {}),
    money,
    nextSpin: next && !problem && ['READY', 'NO_SPINS', 'CHEST', 'PAUSED'].includes(situation(view)) && `Next free spin ${within(next, now)}`,
  };
}

/** Why the next spin has other prizes than the last one had. */
function whatChanged({ wins, before }, { wheel, odds, outdated, status }) {
  const copiesLeft = ({ prizes }) => prizes.reduce((sum, prize) => sum + prize.copiesLeft, 0);
  if (outdated || status.cycleComplete || !before.status.chestOpened) return '';
  if (wheel !== before.wheel) return 'That wheel has closed. Your next spin is on another.';
  if (odds.wheel !== before.odds.wheel) return 'You reached a new stage, with other prizes.';
  if (odds.version !== before.odds.version) return 'The prizes have just changed. See the odds below.';
  return copiesLeft(odds) > Math.max(0, copiesLeft(before.odds) - wins.length) && 'Your box was refilled.';
}

function won(outcome, { view }) {
  const { wins } = outcome;
  const [last, best] = [wins.at(-1), bestOf(wins)];
  const single = last.reward.kind === 'NOTHING' ? 'No luck this time.' : `You won ${inFull(last)}!`;
  const prizes = wins.length > 1 ? `Your ${wins.length} spins are in!` : single;
  const bonuses = wins.filter((win) => win.milestoneReward).map((win) => describe(win.milestoneReward));
  const notes = [
    wins.length > 1 && best.rarity < 1 && `The best: ${inFull(best)}.`,
    wins.some((win) => win.converted) && 'A spare copy was turned into another reward.',
    bonuses.length > 0 && `Bonus: ${bonuses.join(', ')}!`,
    whatChanged(outcome, view),
  ];
  if (!last.targetReward) return { title: prizes, notes };
  return { title: `Goal! You get ${describe(last.targetReward)}!`, notes: [wins.length === 1 && prizes, ...notes] };
}

/** A new record may come from another tab or device, so it is never announced as the prize of this tap. */
function unknown({ newestBefore, price, situation: settled }, { view, problem }) {
  const { records } = view.history;
  const known = records.findIndex(({ spinId }) => spinId === newestBefore);
  const news = known < 0 ? records : records.slice(0, known);
  const title = 'Your tap got no answer';
  if (!settled) return { title, notes: ['It may have counted.', !problem && 'Checking your prizes…'] };
  if (!news.length) return { title, notes: ['Your history shows nothing new.', price && 'Anything that you paid comes back to your wallet.'] };
  const what = news.length === 1 ? inFull(news[0]) : 'several prizes';
  return { title, notes: [`New in your history: ${what}, from this tap or from another screen.`] };
}

function refused({ code, price }) {
  if (code === 'INSUFFICIENT_FUNDS') return { title: 'Not enough in your wallet', notes: [`That costs ${describe(amountOf(price).reward)}. Nothing was charged.`] };
  if (code === 'OFFER_CHANGED') return { title: 'The offer has changed', notes: ['Nothing was charged. Check the price and the odds.'] };
  return { notes: ['Your last tap did not go through, and cost nothing.'] };
}

const OUTCOMES = { won, unknown, refused };

/** The message, the main button's label, what each button does if it can be pressed, and the line under them. */
export function guide(state) {
  const { view, problem, tap, outcome } = state;
  if (!view && !problem) return { label: 'Loading…' };
  const standing = PROBLEMS[problem] ?? SITUATIONS[situation(view)](view);
  if (tap === 'drawing') return { ...spinsLine(state), label: standing.label, title: 'Good luck…' };
  const { title = standing.title, notes = [] } = outcome ? OUTCOMES[outcome.kind](outcome, state) : {};
  return {
    ...spinsLine(state),
    ...(tap ? { label: standing.label } : standing),
    title,
    text: [...notes, standing.text].filter(Boolean).join(' '),
  };
}
