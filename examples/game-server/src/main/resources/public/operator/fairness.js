// Draws the fairness report: each prize's draws against the range that chance explains.
import { element, number } from '../page.js';
import { counted, decimal, list, muted, share, small, tableName } from './format.js';

const VERDICTS = {
  FAIR: ['good', 'Fair', 'Every prize is within the range that chance explains.'],
  FAIR_SO_FAR: ['', 'Not every prize is judged', 'No prize is outside its range, but some are too rare to tell from so few draws.'],
  SUSPECT: ['bad', 'Suspect', 'A prize is outside its range. A fair wheel gets this in fewer than 1 report in 100.'],
  TOO_FEW_DRAWS: ['', 'Too few draws to tell', 'No prize is outside its range, but the ranges are still wide.'],
};

const MOST_NAMED = 10;

const isOutside = ({ drawn, low, high }) => drawn < low || drawn > high;

/** Each prize has its own scale, so that a rare one is as easy to read as a common one. */
function track({ drawn, expected, low, high }) {
  const [least, most] = [Math.min(low, drawn), Math.max(high, drawn)];
  const place = (count) => (most === least ? 50 : 10 + (80 * (count - least)) / (most - least));
  const mark = (style, from, to = from) => {
    const node = element('i', { class: style });
    Object.assign(node.style, { left: `${place(from)}%`, right: `${100 - place(to)}%` });
    return node;
  };
  return element('div', { class: 'track', 'aria-hidden': true }, mark('range', low, high), mark('expected', expected), mark('observed', drawn));
}

function prizeLine(line) {
  const { prizeId, draws, drawn, toFallback, expected, low, high } = line;
  return element('li', { class: isOutside(line) ? 'outside' : '' },
    element('div', { class: 'spread' },
      element('span', {}, element('strong', {}, prizeId), ' ', small(tableName(line))),
      element('span', {}, share(drawn / draws), small(` vs ${share(expected / draws)} expected`))),
    track(line),
    small(`Drawn ${number(drawn)}, expected ${decimal(expected)}. Chance explains ${number(low)} to ${number(high)}.`,
      isOutside(line) ? element('strong', { class: 'bad' }, ' Outside the range.') : line.conclusive ? '' : ' Too few draws to judge.',
      toFallback ? element('strong', {}, ` A limit turned ${number(toFallback)} into the fallback.`) : ''));
}

export function fairnessView({ version, fairness: { draws, verdict, prizes } }) {
  if (draws === 0) return [muted(`Version ${version} has made no draws in this period.`)];
  const unjudged = prizes.filter((line) => !line.conclusive && !isOutside(line));
  const [style, title, meaning] = VERDICTS[verdict === 'FAIR' && unjudged.length ? 'FAIR_SO_FAR' : verdict];
  const names = unjudged.slice(0, MOST_NAMED).map((line) => [line.prizeId, tableName(line)].filter(Boolean).join(' in the '));
  const key = (mark, name) => element('span', {}, element('i', { class: mark }), name);
  return [
    element('p', { class: `figure ${style}` }, title),
    element('p', { class: 'muted note' }, `${counted(draws, 'draw')} under version ${version}. ${meaning}`),
    unjudged.length ? element('p', { id: 'unjudged', class: 'changed note' },
      `${counted(unjudged.length, 'prize')} cannot be judged yet: ${names.join(', ')}${unjudged.length > MOST_NAMED ? ' and more' : ''}.`) : '',
    element('small', { class: 'legend' }, key('observed', 'drawn'), key('expected', 'expected'), key('range', 'what chance explains')),
    list('rates', [...prizes].sort((first, second) => isOutside(second) - isOutside(first)), prizeLine),
  ];
}
