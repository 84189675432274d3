// Charts the chance to have reached a goal by each spin, before and after a change.
import { element, fill, number } from '../page.js';
import { counted, heading, share, small } from './format.js';

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [400, 220, 44, 385, 12, 190];

const shape = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, ...children);

function draw({ spins, before, after }) {
  const last = spins.at(-1);
  const x = (spin) => LEFT + ((RIGHT - LEFT) * spin) / last;
  const y = (chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const steps = (style, chances) =>
    shape('path', { class: style, d: `M${LEFT} ${BOTTOM}${spins.map((spin, i) => `H${x(spin)}V${y(chances[i])}`).join('')}` });
  const quarters = [0, 0.25, 0.5, 0.75, 1];
  return shape('svg', { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, 'aria-hidden': true },
    ...quarters.flatMap((chance) => [
      shape('path', { class: 'grid', d: `M${LEFT} ${y(chance)}H${RIGHT}` }),
      shape('text', { x: LEFT - 6, y: y(chance) + 4, 'text-anchor': 'end' }, share(chance))]),
    ...[...new Set(quarters.map((part) => Math.round(part * last)))].map((spin) =>
      shape('text', { x: x(spin), y: BOTTOM + 18, 'text-anchor': spin === last ? 'end' : 'middle' }, number(spin))),
    before ? steps('before', before) : '',
    steps('after', after));
}

/** The chart, with a slider that reads out any point of it. */
function curveView(curve) {
  const { spins, before, after, simulated } = curve;
  const slider = element('input', { type: 'range', max: spins.length - 1, 'aria-label': 'Spins' });
  const reading = element('output', {});
  const read = () => {
    const i = slider.valueAsNumber;
    reading.replaceChildren(`Within ${counted(spins[i], 'spin')}: ${share(after[i])}`,
      before ? small(` (before, dashed: ${share(before[i])})`) : '', simulated ? small(' Simulated.') : '');
  };
  slider.addEventListener('input', read);
  read();
  return [draw(curve), slider, reading];
}

export function goalChart(curves) {
  const choice = element('select', { id: 'goal', 'aria-label': 'Goal' }, ...curves.map(({ goal: { wheel, prizeId } }) =>
    new Option(`${prizeId ?? 'The target'}${wheel && ` on wheel ${wheel}`}`)));
  const chart = element('div', { class: 'chart' });
  const show = () => chart.replaceChildren(...curveView(curves[choice.selectedIndex]));
  choice.addEventListener('change', show);
  show();
  return [element('div', { class: 'spread' }, heading("A new player's chance to have won, by spin"), choice), chart];
}
