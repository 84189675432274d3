// Shows the operator API's replies.
import { byId, element, number, percent, time } from './page.js';

const words = (constant) => constant[0] + constant.slice(1).toLowerCase().replaceAll('_', ' ');
const muted = (text) => element('p', { class: 'muted' }, text);
const figure = (value, label) => [number(value), element('small', { class: 'muted' }, ` ${label} `)];

/** Each column is [heading, class, the cell's content for a row]. */
function table(caption, columns, rows) {
  const head = columns.map(([heading, style]) => element('th', { scope: 'col', class: style }, heading));
  const line = (row) => columns.map(([, style, content]) => element('td', { class: style }, ...[content(row)].flat()));
  return element('div', { class: 'scroll', tabindex: 0 }, element('table', {},
    caption && element('caption', {}, caption),
    element('thead', {}, element('tr', {}, ...head)),
    element('tbody', {}, ...rows.map((row) => element('tr', {}, ...line(row))))));
}

const counts = (...names) => names.map((name) => [words(name.toUpperCase()), 'numeric', (row) => number(row[name])]);

export function showCampaign({ id, version, state, stock, backlog }) {
  byId('state').textContent = words(state);
  byId('state').className = `figure ${state === 'OPEN' ? 'good' : 'bad'}`;
  byId('pause').textContent = state === 'PAUSED' ? 'Resume' : 'Pause';
  byId('campaign').textContent = `${id}, version ${version}`;
  byId('backlog').replaceChildren(...figure(backlog.pending, 'pending ·'), ...figure(backlog.parked, 'parked'));
  byId('oldest').replaceChildren(
    ...(backlog.oldestWonAt ? ['The oldest pending was won ', time(backlog.oldestWonAt)] : ['Nothing is waiting']));
  const lines = stock.map(({ prizeId, won, total, today }) => element('li', {},
    element('p', { class: 'figure' },
      ...(total === null ? [] : figure(total, prizeId)), ...(today === null ? [] : figure(today, `${prizeId} today`))),
    muted(`${number(won)} won so far`)));
  byId('stock').replaceChildren(...(lines.length ? lines : [element('li', { class: 'muted' }, 'No prize has a stock')]));
}

export function showRates({ version, draws, prizes }) {
  const widest = 1.05 * Math.max(...prizes.flatMap(({ observed, expected }) => [observed, expected]));
  const mark = (style, property, share) => {
    const node = element('i', { class: style });
    node.style[property] = `${(100 * share) / widest}%`;
    return node;
  };
  byId('draws').textContent = `Draws under version ${version}: ${number(draws)}.`;
  byId('rates').replaceChildren(...prizes.map(({ prizeId, observed, expected }) => element('li', {},
    element('span', {}, prizeId),
    element('div', { class: 'track', 'aria-hidden': true },
      mark('observed', 'width', observed), mark('expected', 'left', expected)),
    element('span', {}, draws ? percent(observed, 1) : '–', element('small', {}, ` vs ${percent(expected, 1)}`)))));
}

export function showParked(payouts, redriveButton) {
  byId('redrive-all').hidden = payouts.length === 0;
  byId('parked').replaceChildren(payouts.length === 0 ? muted('None. A payout that keeps failing waits here.') : table('', [
    ['Player', '', ({ uid, wonAt }) => [uid, element('small', {}, time(wonAt))]],
    ['Owed', '', ({ amount, asset }) => `${number(amount)} ${asset}`],
    ['Last error', 'text', ({ lastError, attempts }) => [lastError, element('small', {}, `attempt ${attempts}`)]],
    ['Action', 'numeric', redriveButton],
  ], payouts));
}

export function showBooks({ balanced, players, spins, assets, discrepancies }) {
  const held = Object.entries(assets).map(([asset, sums]) => ({ asset, ...sums }));
  byId('books').replaceChildren(
    element('p', { class: balanced ? 'good' : 'bad' },
      `${balanced ? 'The books balance' : 'The books do not balance'}. Players checked: ${number(players)}.`),
    balanced ? '' : table('', [['Player', '', (row) => row.uid], ['Problem', 'text', (row) => row.problem]], discrepancies),
    table('', [['Item', '', () => 'spins'], ...counts('granted', 'spent', 'lapsed', 'revoked', 'available')], [spins]),
    held.length ? table('', [['Asset', '', (row) => row.asset], ...counts('won', 'paid', 'pending', 'parked')], held) : '');
}

function change({ spins }) {
  if (spins === 0) return '';
  return element('strong', { class: spins > 0 ? 'good' : 'bad' }, `${spins > 0 ? '+' : '−'}${number(Math.abs(spins))}`);
}

export function showTimeline({ uid, entries, nextBefore }) {
  byId('player').hidden = false;
  byId('older').hidden = nextBefore === null;
  byId('timeline').replaceChildren(table(entries.length ? `Timeline of player ${uid}` : `Player ${uid} has no history`, [
    ['When', '', ({ at }) => time(at)],
    ['Event', '', ({ kind }) => words(kind)],
    ['Spins', 'numeric', change],
    ['Balance', 'numeric', ({ balance }) => number(balance)],
    ['Detail', 'text', ({ detail }) => detail],
    ['Reference', 'text', ({ reference }) => element('small', {}, reference)],
  ], entries));
}
