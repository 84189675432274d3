// Draws the wheel and turns it. It only ever shows what the server drew.
import { byId, element, fill, number, sleep } from './page.js';
import { GONE, bestOf, detailOf, iconOf, nameOf, topTiers } from './rewards.js';
import { emblem, put, stack } from './rows.js';

const RADIUS = 190;
/** A win is gold if no more than this share of draws gives one as good. */
const RARE = 0.1;
/** With more segments than this, a name runs along the radius. */
const MOST_UPRIGHT = 8;
/** With more prizes than this, no name could be read, so prizes share segments. */
const MOST_SEGMENTS = 12;
const wheel = byId('wheel');
const machine = byId('machine');
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
let angle = 0;

const shape = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, ...children);

/** Breaks a name into at most two lines of this many characters. The list of odds has it in full. */
function lines(name, width) {
  const all = name.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S{1,${width}}`, 'gu')) ?? [];
  return all.length > 2 ? [all[0], `${[...all[1]].slice(0, width - 1).join('')}…`] : all;
}

/** What a segment shows, and the prizes that it stands for. */
const alone = (prize) => ({ prizes: [prize], prizeId: prize.prizeId, name: nameOf(prize), icon: iconOf(prize) });
const shared = (name, prizes) => ({ prizes, name, icon: iconOf(prizes[0]) });

/** Of many prizes, the featured ones have a segment each. The rest go by tier, or else the first few stand for all. */
function segmentsOf({ odds, rules }) {
  if (odds.prizes.length <= MOST_SEGMENTS) return odds.prizes.map(alone);
  const featured = new Set(rules.pity.flatMap((rule) => rule.featured));
  const tiers = topTiers(odds);
  const byTier = tiers.length > 1 && tiers.length <= MOST_SEGMENTS;
  const own = [...odds.prizes.filter((it) => featured.has(it.prizeId)), ...(byTier ? [] : odds.prizes.filter((it) => !featured.has(it.prizeId)))]
    .slice(0, Math.max(0, MOST_UPRIGHT - (byTier ? tiers.length : 1)));
  const groups = byTier ? tiers : [{ name: `${number(odds.prizes.length - own.length)} more`, prizes: odds.prizes }];
  return [...own.map(alone), ...groups.flatMap(({ name, prizes }) => {
    const rest = prizes.filter((prize) => !own.includes(prize));
    return rest.length ? [shared(name, rest)] : [];
  })];
}

function segment({ prizes, prizeId = '', name, icon, won }, index, { length }) {
  // Just short of a half turn each way, because an arc that ends where it began is not drawn.
  const half = Math.min(Math.PI / length, 3.1415);
  const [x, y] = [RADIUS * Math.sin(half), -RADIUS * Math.cos(half)];
  const [size, fontSize] = length <= 5 ? [1.15, 20] : [length > MOST_UPRIGHT ? 0.75 : 0.9, 16];
  const place = (row, rows) => (length > MOST_UPRIGHT
    ? { transform: `translate(0 -97) rotate(90)`, y: 5 + fontSize * (row - (rows - 1) / 2) }
    : { y: 64 * size + fontSize * (row + 1) - RADIUS });
  const node = shape(
    'g',
    { class: 'segment', 'data-prize': prizeId, transform: `rotate(${(360 * index) / length})` },
    shape('path', { d: `M0 0 ${-x} ${y}A${RADIUS} ${RADIUS} 0 ${length === 1 ? 1 : 0} 1 ${x} ${y}Z` }),
    shape('circle', { cy: 38 * size - RADIUS, r: 24 * size }),
    shape('text', { y: 47.5 * size - RADIUS, 'font-size': 27 * size }, icon),
    ...lines(name, length <= 5 ? 11 : 9).map((line, row, all) => shape('text', { ...place(row, all.length), 'font-size': fontSize }, line)),
  );
  node.classList.toggle('gone', prizes.every(({ availability, copiesLeft }) => availability in GONE || copiesLeft === 0));
  node.classList.toggle('won', Boolean(won));
  return node;
}

function turnTo(degrees) {
  angle = degrees;
  wheel.style.transform = `rotate(${angle}deg)`;
}

const drawWheel = (segments) => put('wheel', ...segments.map(segment));

function card(win, isBest) {
  const style = `${win.rarity <= RARE ? 'rare' : ''} ${isBest ? 'best' : ''}`;
  return element('li', { class: style }, emblem(win), stack(nameOf(win), detailOf(win)));
}

export function showMachine({ view, tap, outcome }) {
  const wins = outcome?.wins ?? [];
  machine.classList.toggle('locked', view?.status.campaignState === 'OPEN' && !view.status.chestOpened);
  machine.classList.toggle('closed', view?.status.campaignState !== 'OPEN');
  machine.classList.toggle('lucky', wins.some(({ reward }) => reward.kind !== 'NOTHING'));
  put('haul', ...(wins.length > 1 ? wins : []).map((win) => card(win, win === bestOf(wins) && win.rarity < 1)));
  if (tap !== 'drawing') machine.classList.remove('opening');
  if (!view) return put('wheel');
  // The wheel stays on a win for as long as the message does, even if the next spin has other prizes.
  if (wins.length && wheel.querySelector('.won')) return;
  const segments = segmentsOf(view);
  // Otherwise the pointer rests between two segments, where it cannot be read as a win.
  if (tap !== 'drawing') turnTo(segments.length > 1 ? 180 / segments.length : 0);
  drawWheel(segments);
}

/** Turns the best of the wins under the pointer, and resolves once the wheel stands still. */
export async function spinTo(wins, view) {
  const best = bestOf(wins);
  const segments = segmentsOf(view);
  const found = segments.findIndex(({ prizes }) => prizes.some(({ prizeId }) => prizeId === best.prizeId));
  const index = found < 0 ? segments.length : found;
  // A new version or stage may have changed the prize since the wheel was read, so its segment shows the win itself.
  if (found < 0 || segments[index].prizeId) segments[index] = alone(best);
  drawWheel(segments);
  // Always the middle of the segment: a stop near the edge would suggest a near miss that never was.
  const from = angle;
  turnTo((-360 * index) / segments.length);
  if (!reducedMotion.matches) {
    const turn = [`rotate(${from}deg)`, `rotate(${angle + 5 * 360}deg)`];
    machine.classList.add('turning');
    await wheel.animate({ transform: turn }, { duration: 3200, easing: 'cubic-bezier(0.2, 0.6, 0.1, 1)' }).finished;
    machine.classList.remove('turning');
  }
  drawWheel(segments.with(index, { ...alone(best), won: true }));
  // A moment to see it, before a ten-pull's prizes cover it.
  if (!reducedMotion.matches && wins.length > 1) await sleep(500);
}

export async function openChest() {
  machine.classList.add('opening');
  if (!reducedMotion.matches) await sleep(900);
}
