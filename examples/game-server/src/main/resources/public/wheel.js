// Draws the wheel and turns it. It only ever shows what the server drew.
import { byId, element, fill, sleep } from './page.js';
import { detailOf, iconOf, nameOf } from './rewards.js';
import { emblem, put, stack } from './rows.js';

const RADIUS = 190;
const RARE = 0.1;
/** With more segments than this, names are too small to read, and each shows only its icon. */
const MOST_NAMED = 14;
const wheel = byId('wheel');
const machine = byId('machine');
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
let angle = 0;
/** The table and the prize that the wheel last stopped on, and the chances that it turned with. */
let landed = null;

const tableOf = (odds) => `${odds.version} ${odds.wheel}`;
const chanceIn = (odds, win) => odds?.prizes.find(({ prizeId }) => prizeId === win.prizeId)?.chance ?? 1;

/** A win is as rare as all prizes of its rarity together, where it has one: each of many common prizes is unlikely. */
function isRare(odds, win) {
  const alike = odds?.prizes.filter(({ display }) => display?.rarity && display.rarity === win.display?.rarity) ?? [];
  return (alike.length ? alike.reduce((sum, { chance }) => sum + chance, 0) : chanceIn(odds, win)) < RARE;
}

const shape = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, ...children);

/** Breaks a name into at most two lines of this many characters. The list of odds has it in full. */
function lines(name, width) {
  const all = name.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S{1,${width}}`, 'gu')) ?? [];
  return all.length > 2 ? [all[0], `${[...all[1]].slice(0, width - 1).join('')}…`] : all;
}

function segment(prize, index, { length }) {
  // Just short of a half turn each way, because an arc that ends where it began is not drawn.
  const half = Math.min(Math.PI / length, 3.1415);
  const [x, y] = [RADIUS * Math.sin(half), -RADIUS * Math.cos(half)];
  const size = length <= 5 ? 1.2 : Math.min(1, (length > MOST_NAMED ? 20 : 8) / length);
  const label = (text, depth, fontSize) => shape('text', { y: depth * size - RADIUS, 'font-size': fontSize * size }, text);
  const name = length > MOST_NAMED ? [] : lines(nameOf(prize), length <= 5 ? 11 : 9);
  const node = shape(
    'g',
    { class: 'segment', 'data-prize': prize.prizeId, transform: `rotate(${(360 * index) / length})` },
    shape('path', { d: `M0 0 ${-x} ${y}A${RADIUS} ${RADIUS} 0 ${length === 1 ? 1 : 0} 1 ${x} ${y}Z` }),
    shape('circle', { cy: 40 * size - RADIUS, r: 24 * size }),
    label(iconOf(prize), 49.5, 27),
    ...name.map((line, row) => label(line, 82 + 16 * row, 14.5 - row)),
  );
  node.classList.toggle('gone', prize.availability !== 'AVAILABLE' || prize.copiesLeft === 0);
  node.classList.toggle('won', prize.prizeId === landed?.prizeId);
  return node;
}

function turnTo(degrees) {
  angle = degrees;
  wheel.style.transform = `rotate(${angle}deg)`;
}

function drawWheel(odds) {
  put('wheel', ...odds.prizes.map(segment));
}

export function showMachine({ view, tap, outcome }) {
  const wins = outcome?.wins ?? [];
  machine.classList.toggle('locked', view?.status.campaignState === 'OPEN' && !view.status.chestOpened);
  machine.classList.toggle('closed', view?.status.campaignState !== 'OPEN');
  machine.classList.toggle('lucky', wins.some(({ reward }) => reward.kind !== 'NOTHING'));
  put('haul', ...(wins.length > 1 ? wins : []).map((win) =>
    element('li', { class: isRare(landed?.odds, win) ? 'rare' : '' }, emblem(win), stack(nameOf(win), detailOf(win)))));
  if (tap !== 'drawing') machine.classList.remove('opening');
  if (!view) return put('wheel');
  if (!wins.length || (landed && tableOf(landed.odds) !== tableOf(view.odds))) landed = null;
  // Except after a spin, the pointer rests between two segments, where it cannot be read as a win.
  if (!landed && tap !== 'drawing') turnTo(view.odds.prizes.length > 1 ? 180 / view.odds.prizes.length : 0);
  drawWheel(view.odds);
}

/** Turns the rarest of the wins under the pointer, and resolves once the wheel stands still. */
export async function spinTo(wins, odds) {
  const [best] = wins.filter((win) => win.wheel === odds.wheel).sort((a, b) => chanceIn(odds, a) - chanceIn(odds, b));
  const index = odds.prizes.findIndex(({ prizeId }) => prizeId === best?.prizeId);
  if (index < 0) return;
  // Always the middle of the segment: a stop near the edge would suggest a near miss that never was.
  const from = angle;
  turnTo((-360 * index) / odds.prizes.length);
  if (!reducedMotion.matches) {
    const turn = [`rotate(${from}deg)`, `rotate(${angle + 5 * 360}deg)`];
    machine.classList.add('turning');
    await wheel.animate({ transform: turn }, { duration: 3200, easing: 'cubic-bezier(0.2, 0.6, 0.1, 1)' }).finished;
    machine.classList.remove('turning');
  }
  landed = { odds, prizeId: best.prizeId };
  drawWheel(odds);
  // A moment to see it, since the next stage's wheel or a ten-pull's prizes may take its place.
  if (!reducedMotion.matches) await sleep(500);
}

export async function openChest() {
  machine.classList.add('opening');
  if (!reducedMotion.matches) await sleep(900);
}
