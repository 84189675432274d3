// Figures, times and tables for the operator page.
import { element, number } from '../page.js';

const ROWS_AT_ONCE = 25;

export const words = (constant) => constant[0] + constant.slice(1).toLowerCase().replaceAll('_', ' ');
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
export const muted = (...text) => element('p', { class: 'muted' }, ...text);
export const small = (...text) => element('small', {}, ...text);
export const heading = (text) => element('h3', {}, text);
export const tableName = ({ wheel, inChest }) => (inChest ? 'chest' : wheel && `wheel ${wheel}`);

export const decimal = (value) =>
  value.toLocaleString('en', value < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 });

/** Reads 0% or 100% only if it is, but for the rounding of doubles. */
export function share(value) {
  const gap = Math.min(value, 1 - value);
  const digits = gap < 1e-13 ? 0 : Math.max(2, Math.ceil(-Math.log10(gap)));
  return value.toLocaleString('en', { style: 'percent', maximumFractionDigits: digits });
}

export const clock = (instant) => new Date(instant).toLocaleString('en', {
  year: 'numeric', month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', second: '2-digit',
  hourCycle: 'h23', timeZoneName: 'short',
});

export const moment = (instant) => element('time', { datetime: new Date(instant).toISOString() }, clock(instant));

/** Fills the container with the first items, and returns a button that adds more and says how many are left. */
export function inParts(container, items, render, size = ROWS_AT_ONCE) {
  const more = element('button', { class: 'more' });
  const add = () => {
    container.append(...items.slice(container.children.length, container.children.length + size).map(render));
    more.textContent = `Show more (${number(items.length - container.children.length)} left)`;
    more.hidden = container.children.length === items.length;
  };
  more.addEventListener('click', add);
  add();
  return more;
}

export function list(style, items, render = (text) => element('li', {}, text)) {
  const lines = element('ul', { class: style });
  return element('div', {}, lines, inParts(lines, items, render));
}

/** Each column is [heading, class, the cell's content for a row]. On a phone a row is a block, with a label on each cell. */
export function table(columns, rows, size) {
  const head = columns.map(([title, style]) => element('th', { scope: 'col', class: style }, title));
  const line = (row) => element('tr', {}, ...columns.map(([title, style, content]) =>
    element('td', { class: style, 'data-label': title }, ...[content(row)].flat())));
  const body = element('tbody', {});
  const more = inParts(body, rows, line, size);
  return element('div', { class: 'table' }, element('table', {}, element('thead', {}, element('tr', {}, ...head)), body), more);
}

/** Each fact is [name, ...content], or falsy to leave it out. */
export const facts = (...all) => element('dl', { class: 'facts' }, ...all.filter(Boolean).map(([name, ...content]) =>
  element('div', {}, element('dt', {}, name), element('dd', {}, ...content))));
