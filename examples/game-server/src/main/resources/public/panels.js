// Shows the state around the wheel.
import { labelOf } from './messages.js';
import { byId, element, number } from './page.js';
import { GONE, amountOf, capitalized, chanceOf, countOf, describe, detailOf, iconOf, nameOf, topTiers, within } from './rewards.js';
import { emblem, prizeRow, put, stack } from './rows.js';
import { closure, eventId, link } from './server.js';

const CLOSED = { NOT_STARTED: 'soon', PAUSED: 'paused', ENDED: 'ended' };
const THEMES = 5;
const MOST_LISTED = 3;
const MOST_COPIES_DRAWN = 40;

const tab = (choices, current, name, state) =>
  element('a', { href: link(choices), 'aria-current': current }, name, CLOSED[state] ? element('small', {}, CLOSED[state]) : '');
const caption = ([action, price]) => [action, price && element('small', {}, price)];
const meter = (value, max, label) => element('progress', { value, max, 'aria-label': label });

/** Shows a card only if it has something in it. */
function fillCard(id, children) {
  put(id, ...children);
  byId(id).closest('section').hidden = !children.length;
}

export function showEvents({ events, view }) {
  const isFirstTime = !byId('events').children.length;
  put('events', ...events.map(({ id, state }) => tab({ event: id }, id === eventId, capitalized(id), state)));
  if (isFirstTime) byId('events').querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  put('wheels', ...(view?.wheels.length > 1 ? view.wheels : []).map((wheel) =>
    tab({ wheel }, wheel === view.wheel, capitalized(wheel || 'classic'), closure(view.rules.wheels.find((it) => it.wheel === wheel), view.now))));
  document.body.dataset.theme = events.findIndex(({ id }) => id === eventId) % THEMES;
}

export function showGuide({ title, text, label, move, moveMany, spins, spinsUnit, money, nextSpin }, { tap }) {
  put('message', element('strong', {}, title ?? ''), element('span', {}, text ?? ''));
  put('play', ...caption([label].flat()));
  put('spins', spins);
  put('spins-unit', spinsUnit);
  put('money', money);
  put('next-spin', nextSpin);
  // A button that is disabled or hidden loses the focus, so these only say that they are disabled.
  byId('play').ariaDisabled = !move;
  const many = byId('play-many');
  many.ariaDisabled = !moveMany;
  if (moveMany) put('play-many', ...caption(labelOf(moveMany)));
  // While the wheel turns it stays as it was, so that the main button does not move under a finger.
  if (tap) return;
  if (!moveMany && document.activeElement === many) byId('play').focus();
  many.hidden = !moveMany;
}

export function showPanels({ view, problem }) {
  byId('page').classList.toggle('empty', !view);
  // Odds and counts from before a win would be wrong, and only a read can renew them.
  byId('page').classList.toggle('outdated', Boolean(view?.outdated && problem));
  if (!view) return;
  showGoal(view, problem);
  const canStillWin = view.status.campaignState !== 'ENDED' && !view.status.cycleComplete;
  fillCard('stages', canStillWin ? stages(view) : []);
  fillCard('ahead', canStillWin ? [
    ...guarantees(view),
    ...milestones(view.wheelRules.milestones, view.odds.wheelSpins),
    ...milestones(view.rules.milestones, view.status.spinsMade),
  ] : []);
  showBox(view.odds.prizes);
  showChoices(canStillWin ? view.odds.featured : [], view.odds);
  showWallet(view);
  fillCard('odds', canStillWin ? chanceRows(view.odds) : []);
  fillCard('chest-odds', canStillWin && view.chestOdds ? chanceRows(view.chestOdds) : []);
}

function showGoal({ status: { myAmount, target, cycleEndsAt, campaignState }, campaign, wheelRules, now }, problem) {
  byId('goal-card').hidden = !target && myAmount === 0;
  put('amount', number(myAmount));
  put('target', target ? `of ${number(target.amount)} points` : 'points');
  put('goal', target && `${iconOf(target)} ${describe(target.reward)}`);
  byId('progress').hidden = !target;
  byId('progress').value = target ? myAmount / target.amount : 0;
  const [what, end] = [['The event', campaign.endsAt], ['This wheel', !closure(wheelRules, now) && wheelRules.endsAt], ['This round', cycleEndsAt]]
    .filter(([, instant]) => instant).sort(([, a], [, b]) => new Date(a) - new Date(b))[0] ?? [];
  put('ends', end && !problem && ['OPEN', 'PAUSED'].includes(campaignState) && `⏳ ${what} ends ${within(end, now)}`);
}

function showChoices(rules, odds) {
  const open = rules.filter(({ choices }) => choices.length);
  const prize = (id) => odds.prizes.find(({ prizeId }) => prizeId === id);
  const note = ({ choices, chosen, withinWins, misses }) => {
    if (!choices.includes(chosen)) return 'Choose the one that you want most.';
    const promise = withinWins === 1 ? 'is your next top prize' : `is certain within ${countOf(withinWins ?? 0, 'top prize')}`;
    return [withinWins && `${nameOf(prize(chosen))} ${promise}.`, misses > 0 && 'Choosing another starts that count again.'].filter(Boolean).join(' ');
  };
  fillCard('choices', open.flatMap(({ choices, chosen }) => choices.filter(prize).map((id) =>
    element('button', { value: id, 'aria-pressed': id === chosen }, emblem(prize(id)), nameOf(prize(id))))));
  put('choice-note', open.map(note).join(' '));
}

function stages({ rules, status }) {
  if (rules.stages.length < 2) return [];
  const start = ({ fromAmount, afterSpins }) => fromAmount ?? afterSpins ?? 0;
  return [...rules.stages].sort((a, b) => start(a) - start(b)).map((stage, index) => {
    const from = stage.fromAmount ? `From ${countOf(stage.fromAmount, 'point')}` : `After ${countOf(start(stage), 'spin')}`;
    const attributes = { 'aria-current': stage.wheel === status.stage };
    return element('li', attributes, stack(`Stage ${index + 1}`, index ? from : 'The start'));
  });
}

function guarantees({ rules, odds }) {
  return odds.pity.flatMap(({ rule, misses, guaranteedWithin: spins, withinCall, featuredNext }, rank) => {
    const { prizeIds = [], featured = [] } = rules.pity.find((it) => it.rule === rule) ?? {};
    const winnable = (ids) => odds.prizes.filter((it) => ids.includes(it.prizeId) && !(it.availability in GONE));
    const chosen = odds.featured.find((it) => it.rule === rule)?.chosen;
    const owed = featuredNext ? winnable(chosen ? [chosen] : featured) : [];
    const prizes = owed.length ? owed : winnable(prizeIds);
    if (spins === null || !prizes.length) return [];
    // A higher rule can take the spin that this one is due on.
    const names = prizes.length > MOST_LISTED ? [nameOf(prizes[0]), `one of ${prizes.length - 1} others`] : prizes.map(nameOf);
    const title = [...names, ...(rank > 0 ? ['better'] : [])].join(' or ');
    if (withinCall) return prizeRow(prizes[0], stack(title, `Guaranteed in ${countOf(spins, 'spin')} made at once`));
    const promise = spins === 1 ? 'Guaranteed on your next spin' : `Guaranteed within ${countOf(spins, 'spin')}`;
    return prizeRow(prizes[0], stack(title, promise), meter(misses, misses + spins, promise));
  });
}

function milestones(list, spinsMade) {
  return list.map((milestone) => {
    const { spin, repeats, reward } = milestone;
    const made = repeats ? spinsMade % spin : Math.min(spinsMade, spin);
    const when = made < spin ? `Bonus in ${countOf(spin - made, 'spin')}` : 'Bonus reached';
    return prizeRow(milestone, stack(describe(reward), when, repeats && spin > 1 && `every ${spin} spins`), meter(made, spin, when));
  });
}

function showBox(prizes) {
  const total = (field) => prizes.reduce((sum, prize) => sum + prize[field], 0);
  const tile = (prize, left) => element('li', { class: left ? '' : 'gone', title: nameOf(prize) }, emblem(prize));
  const tiles = (prize) => (total('copies') > MOST_COPIES_DRAWN
    ? tile(prize, prize.copiesLeft > 0)
    : Array.from({ length: prize.copies }, (_, copy) => tile(prize, copy < prize.copiesLeft)));
  put('box-count', `${number(total('copiesLeft'))} of ${number(total('copies'))} left`);
  fillCard('box', total('copies') ? prizes.flatMap(tiles) : []);
}

function showWallet({ wallet, quotes, odds }) {
  const icon = (balance) => iconOf(odds.prizes.find(({ reward }) => reward.asset === balance.asset) ?? amountOf(balance));
  const pill = (balance) => element('li', { class: 'pill' }, `${icon(balance)} ${describe(amountOf(balance).reward)}`);
  byId('top-up').hidden = !quotes.some(({ amounts }) => 'gem' in amounts);
  const none = element('li', { class: 'muted' }, wallet ? 'Empty so far' : 'Not available just now');
  put('wallet', ...(wallet?.balances.length ? wallet.balances.map(pill) : [none]));
}

function chanceRows(odds) {
  if (!odds.tiers.length) return odds.prizes.map(chanceRow);
  return topTiers(odds).flatMap(({ name, chance, exactChance, prizes }) => [
    element('li', { class: 'tier', title: `Exactly ${exactChance}` }, element('h3', {}, name), chanceOf(chance)),
    ...prizes.map(chanceRow),
  ]);
}

function chanceRow(prize) {
  const { chance, exactChance, availability, copies, copiesLeft } = prize;
  const left = copies === null ? GONE[availability] : `${number(copiesLeft)} of ${number(copies)} left`;
  const rarity = chance > 0 && chance < 0.01 && `about 1 in ${number(Math.round(1 / chance))}`;
  const figure = stack(chanceOf(chance), rarity);
  figure.title = `Exactly ${exactChance}`;
  return prizeRow(prize, stack(nameOf(prize), detailOf(prize), left), figure);
}
