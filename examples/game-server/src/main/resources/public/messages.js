// All that the page says around its buttons, worked out from the state alone, so the two can never disagree.
import { number } from './page.js';
import { countOf, describe, inFull, within } from './rewards.js';

const MOST_AT_ONCE = 10;

const PROBLEMS = {
  OFFLINE: { label: 'Reconnecting…', title: 'No connection', text: 'The game cannot be reached. We keep trying.' },
  BAD_PLAYER: { label: 'Choose a player', title: 'Who is playing?', text: 'A player id is a whole number that fits in 64 bits, such as 42.' },
  PLAYER_ERASED: { label: 'Not available', title: 'This player was erased', text: 'They can no longer take part in this event.' },
  UNKNOWN_CAMPAIGN: { label: 'Not available', title: 'There is no such event', text: 'Choose one from the list above.' },
};

/** Where the player stands, in the order in which the server would refuse a spin. */
export function situation({ status, odds }) {
  if (status.campaignState !== 'OPEN') return status.campaignState;
  if (status.cycleComplete) return 'COMPLETE';
  if (!status.chestOpened) return 'CHEST';
  if (odds.prizes.every(({ copiesLeft }) => copiesLeft === 0)) return 'BOX_EMPTY';
  return status.spinAvailable > 0 ? 'READY' : 'NO_SPINS';
}

const SITUATIONS = {
  NOT_STARTED: ({ campaign, now }) =>
    ({ label: 'Coming soon', title: 'Not open yet', text: campaign.startsAt && `This event starts ${within(campaign.startsAt, now)}.` }),
  ENDED: () => ({ label: 'Ended', title: 'Thanks for playing', text: 'This event has ended.' }),
  PAUSED: () => ({ label: 'Paused', title: 'A short break', text: 'This event is paused.' }),
  COMPLETE: (view) => ({ label: 'Goal reached', title: 'You made it!', text: afterTheGoal(view) }),
  CHEST: () => ({ label: 'Open the chest', title: 'A chest for you!', text: 'Tap it to start the round. It costs no spin.', move: { chest: true } }),
  BOX_EMPTY: () => ({ label: 'Box empty', title: 'You got them all!', text: 'The box is empty.' }),
  NO_SPINS: () => ({ label: 'No spins left', title: 'Out of spins' }),
  READY: ({ status }) => {
    const count = Math.min(MOST_AT_ONCE, status.spinAvailable);
    return { label: 'Spin', title: 'Feeling lucky?', move: { count: 1 }, moveMany: count > 1 && { count } };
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
  return {
    spins: number(spins),
    spinsUnit: spins === 1 ? 'spin left' : 'spins left',
    nextSpin: next && !problem && situation(view) !== 'BOX_EMPTY' && `Next free spin ${within(next, now)}`,
  };
}

function won({ wins }) {
  const last = wins.at(-1);
  const single = last.reward.kind === 'NOTHING' ? 'No luck this time.' : `You won ${inFull(last)}!`;
  const prizes = wins.length > 1 ? `Your ${wins.length} spins are in!` : single;
  const bonuses = wins.filter((win) => win.milestoneReward).map((win) => describe(win.milestoneReward));
  const bonus = bonuses.length > 0 && `Bonus: ${bonuses.join(', ')}!`;
  if (!last.targetReward) return { title: prizes, notes: [bonus] };
  return { title: `Goal! You get ${describe(last.targetReward)}!`, notes: [wins.length === 1 && prizes, bonus] };
}

/** A new record may come from another tab or device, so it is never announced as the prize of this tap. */
function unknown({ newestBefore, situation: settled }, { view, problem }) {
  const { records } = view.history;
  const known = records.findIndex(({ spinId }) => spinId === newestBefore);
  const news = known < 0 ? records : records.slice(0, known);
  const title = 'Your tap got no answer';
  if (!settled) return { title, notes: ['It may have counted.', !problem && 'Checking your prizes…'] };
  if (!news.length) return { title, notes: ['Your history shows nothing new.'] };
  const what = news.length === 1 ? inFull(news[0]) : 'several prizes';
  return { title, notes: [`New in your history: ${what}, from this tap or from another screen.`] };
}

const OUTCOMES = { won, unknown, refused: () => ({ notes: ['Your last tap did not go through, and cost nothing.'] }) };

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
