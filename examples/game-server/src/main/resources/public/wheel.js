// Draws the wheel and turns it. It only ever shows what the server drew.
import { byId, fill, sleep } from './page.js';
import { emblem, quantity, unit } from './rewards.js';

const RADIUS = 190;
const wheel = byId('wheel');
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
let angle = 0;
let wonPrizeId = null;

const shape = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, ...children);

function segment({ prizeId, reward, availability }, index, { length }) {
  // Just short of a half turn each way, because an arc that ends where it began is not drawn.
  const half = Math.min(Math.PI / length, 3.14);
  const [x, y] = [RADIUS * Math.sin(half), -RADIUS * Math.cos(half)];
  const size = Math.min(1, 8 / length);
  const label = (text, top, fontSize) =>
    shape('text', { y: (top + RADIUS) * size - RADIUS, 'font-size': fontSize * size }, text);
  const node = shape(
    'g',
    { class: 'segment', 'data-prize': prizeId, transform: `rotate(${(360 * index) / length})` },
    shape('path', { d: `M0 0 ${-x} ${y}A${RADIUS} ${RADIUS} 0 ${length === 1 ? 1 : 0} 1 ${x} ${y}Z` }),
    shape('circle', { cy: 41 * size - RADIUS, r: 23 * size }),
    label(emblem(reward), -140.5, 24),
  );
  if (reward.kind !== 'NOTHING') {
    const amount = quantity(reward);
    node.append(label(amount, -106, amount.length > 5 ? 15 : 20), label(unit(reward), -91, 12));
  }
  node.classList.toggle('gone', availability !== 'AVAILABLE');
  node.classList.toggle('won', prizeId === wonPrizeId);
  return node;
}

function turnTo(degrees) {
  angle = degrees;
  wheel.style.transform = `rotate(${angle}deg)`;
}

export function drawWheel(prizes) {
  // Until a spin, the pointer rests between two segments, where it cannot be read as a win.
  if (wonPrizeId === null) turnTo(180 / prizes.length);
  wheel.replaceChildren(...prizes.map(segment));
}

/** Turns the prize under the pointer, and resolves once the wheel stands still. */
export async function landOn(prizeId) {
  const segments = [...wheel.children];
  const index = segments.findIndex((node) => node.dataset.prize === prizeId);
  segments.forEach((node) => node.classList.remove('won'));
  wonPrizeId = prizeId;
  if (index < 0) return;
  // Always the middle of the segment: a stop near the edge would suggest a near miss that never was.
  const from = angle;
  turnTo((-360 * index) / segments.length);
  if (!reducedMotion.matches) {
    const turn = [`rotate(${from}deg)`, `rotate(${angle + 5 * 360}deg)`];
    await wheel.animate({ transform: turn }, { duration: 3200, easing: 'cubic-bezier(0.2, 0.6, 0.1, 1)' }).finished;
  }
  segments[index].classList.add('won');
}

export function showChest(closed) {
  byId('machine').classList.toggle('locked', closed);
  if (closed) byId('machine').classList.remove('opening');
}

export async function openChest() {
  byId('machine').classList.add('opening');
  if (!reducedMotion.matches) await sleep(900);
}
