// The pieces that the panels are made of.
import { byId, element } from './page.js';
import { iconOf } from './rewards.js';

/** Leaves an unchanged element alone, so that a refresh neither takes the focus nor has a message read out again. */
export function put(id, ...children) {
  const next = byId(id).cloneNode();
  next.append(...children.filter(Boolean));
  if (next.isEqualNode(byId(id))) return;
  const focused = [...byId(id).children].indexOf(document.activeElement);
  byId(id).replaceChildren(...next.childNodes);
  byId(id).children[focused]?.focus({ preventScroll: true });
}

export const emblem = (prize) => element('span', { class: 'emblem', 'aria-hidden': true }, iconOf(prize));

export const stack = (title, ...notes) =>
  element('div', {}, element('strong', {}, title), element('small', {}, notes.filter(Boolean).join(' · ')));

export const prizeRow = (prize, ...cells) => element('li', { class: 'prize' }, emblem(prize), ...cells);
