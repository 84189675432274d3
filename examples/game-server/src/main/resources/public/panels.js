// Shows the server's replies beside the wheel.
import { byId, element, number, percent, time } from './page.js';
import { describe, emblem } from './rewards.js';

const LIMITS = { SOLD_OUT: 'sold out', CAPPED: 'limit reached' };
const PAID_WITH = { CHEST: 'chest', DAILY: 'daily spin', CYCLE: 'round spin', KEPT: 'kept spin' };

const prizeRow = (reward, title, notes, aside) =>
  element(
    'li',
    { class: 'prize' },
    element('span', { class: 'emblem', 'aria-hidden': true }, emblem(reward)),
    element('div', {}, element('strong', {}, title), element('small', {}, notes.filter(Boolean).join(' · '))),
    aside,
  );

export function showStatus(status) {
  const { spinAvailable, myAmount, target, cycleEndsAt, nextDailyReset } = status;
  const kinds = { daily: status.dailySpins, 'this round': status.cycleSpins, kept: status.keptSpins };
  const held = Object.entries(kinds).filter(([, count]) => count > 0);
  byId('spins').textContent = number(spinAvailable);
  byId('spins-detail').textContent = [
    spinAvailable === 1 ? 'spin left' : 'spins left',
    ...(held.length > 1 ? held.map(([kind, count]) => `${number(count)} ${kind}`) : []),
  ].join(' · ');
  byId('amount').textContent = number(myAmount);
  byId('target').textContent = target ? `of ${number(target.amount)} points` : 'points';
  byId('goal').textContent = target ? `Goal: ${emblem(target.reward)} ${describe(target.reward)}` : '';
  byId('progress').hidden = !target;
  byId('progress').value = target ? myAmount / target.amount : 0;
  byId('cycle-end').replaceChildren(cycleEndsAt ? time(cycleEndsAt) : 'Not started');
  byId('next-reset').replaceChildren(nextDailyReset ? time(nextDailyReset) : 'None');
}

const chanceRow = ({ prizeId, reward, chance, exactChance, availability }) =>
  prizeRow(reward, describe(reward), [prizeId, LIMITS[availability]],
    element('div', {}, element('strong', {}, percent(chance, 0, 4)), element('small', {}, exactChance)));

/** The chest's odds are null while it is open. */
export function showOdds(odds, chestOdds) {
  byId('odds').replaceChildren(...odds.prizes.map(chanceRow));
  byId('misses').textContent = odds.misses > 0 ? `Spins towards that protection: ${odds.misses}.` : '';
  byId('chest-table').hidden = !chestOdds;
  byId('chest-odds').replaceChildren(...(chestOdds?.prizes ?? []).map(chanceRow));
}

export function showWallet(balances) {
  const pills = balances.map(({ asset, amount }) => {
    const held = { kind: 'ASSET', asset, amount };
    return element('li', { class: 'pill' }, `${emblem(held)} ${describe(held)}`);
  });
  byId('wallet').replaceChildren(...(pills.length ? pills : [element('li', { class: 'muted' }, 'Empty so far')]));
}

export function showHistory({ records, nextCursor }, { append }) {
  const rows = records.map(({ prizeId, reward, targetReward, paidWith, source, at }) =>
    prizeRow(reward, describe(reward) + (targetReward ? ` and ${describe(targetReward)} for the goal` : ''),
      [prizeId, PAID_WITH[paidWith], source], element('small', {}, time(at))));
  if (append) byId('history').append(...rows);
  else if (rows.length) byId('history').replaceChildren(...rows);
  else byId('history').replaceChildren(element('li', { class: 'muted' }, 'Your prizes will be listed here.'));
  byId('older').hidden = !nextCursor;
}

export function say(headline, detail = '') {
  byId('message').replaceChildren(element('strong', {}, headline), element('span', {}, detail));
}

export function sayWin({ prizeId, reward, targetReward }, recovered) {
  const notes = [`Prize: ${prizeId}.`];
  if (targetReward) notes.push(`You reached the goal, and get ${describe(targetReward)}!`);
  if (recovered) notes.push('The reply was lost, but your history has the win.');
  say(reward.kind === 'NOTHING' ? 'No luck this time' : `You won ${describe(reward)}!`, notes.join(' '));
}
