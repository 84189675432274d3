// Shows the campaigns, one campaign's state, its parked payouts and its books.
import { element, number } from '../page.js';
import { counted, facts, heading, list, moment, muted, small, table, words } from './format.js';

export const PARKED_PAGE = 5;

const stateOf = (state) => element('span', { class: state === 'OPEN' ? 'good' : 'bad' }, words(state));
const counts = (...names) => names.map((name) => [words(name.toUpperCase()), 'numeric', (row) => number(row[name])]);

function button(attributes, action, ...label) {
  const node = element('button', attributes, ...label);
  node.addEventListener('click', action);
  return node;
}

export function campaignsView({ campaigns }, chosen, choose) {
  if (campaigns.length === 0) return [muted('None is stored. Upload a file to start one.')];
  return [element('div', { class: 'choices' }, ...campaigns.map(({ id, version, state }) =>
    button({ id: `choose-${id}`, 'aria-pressed': id === chosen }, () => choose(id), id, small(stateOf(state), ` · v${version}`))))];
}

function backlogNote({ pending, parked, oldestWonAt }) {
  if (pending + parked === 0) return ['Nothing is waiting'];
  return [parked ? 'Parked payouts stay unpaid until you redrive them. ' : '',
    ...(oldestWonAt ? ['The oldest pending was won ', moment(oldestWonAt)] : [])];
}

function stockLine({ prizeId, won, total, today }) {
  const left = [total !== null && `${number(total)} left`, today !== null && `${number(today)} left now today`];
  return element('li', {}, `${prizeId}: ${left.filter(Boolean).join(', ')}`, small(`${number(won)} won so far`));
}

const NOT_STORED = 'a time that an older release did not store';

const period = ({ from, until, ongoing }) =>
  element('div', {}, 'From ', from ? moment(from) : NOT_STORED, ...(ongoing ? [] : [' until ', until ? moment(until) : NOT_STORED]));

function drew({ status, effectiveAt, periods }) {
  if (periods.length) return list('', periods, period);
  return status === 'SCHEDULED' && effectiveAt ? ['Will from ', moment(effectiveAt)] : 'Has not drawn';
}

export function overviewView({ id, state, startsAt, endsAt, stock, backlog, versions, history }, versionButtons) {
  return [
    facts(
      ['State', element('p', { id: 'state', class: 'figure' }, stateOf(state)),
        startsAt ? small('Start: ', moment(startsAt)) : '', endsAt ? small('End: ', moment(endsAt)) : ''],
      ['Payout backlog', element('div', { id: 'backlog' },
        element('p', { class: 'figure' }, `${number(backlog.pending)} pending · `,
          element('span', { class: backlog.parked ? 'bad' : '' }, `${number(backlog.parked)} parked`)),
        small(...backlogNote(backlog)))],
      ['Stock', element('div', { id: 'stock' }, stock.length ? list('', stock, stockLine) : small('No prize has a stock'))]),
    element('div', { id: 'versions' }, table([
      ['Version', '', ({ version }) => `${version}`],
      ['Status', '', ({ status }) => words(status)],
      ['Drew', 'text', drew],
      ['Hash of its rules', 'hash', ({ hash }) => hash],
      ['', 'actions', (version) => versionButtons(id, version)],
    ], [...versions].reverse(), 5)),
    heading('History'),
    element('div', { id: 'history' }, table([
      ['When', 'when', ({ at }) => (at ? moment(at) : 'Not stored by an older release')],
      ['What', '', ({ kind, version }) => `${words(kind)}${version ? ` version ${version}` : ''}`],
      ['By', '', ({ by }) => by],
    ], [...history].reverse(), 5)),
  ];
}

export function parkedView({ id, payouts, offset, total }, redriveButton, showFrom, cancel) {
  if (payouts.length === 0) return [muted('None. A payout that keeps failing waits here.')];
  const turn = (name, to) =>
    Object.assign(button({ id: name.toLowerCase() }, () => showFrom(to), name), { disabled: to < 0 || to >= total });
  return [
    element('div', { class: 'spread' },
      element('p', {}, `${number(offset + 1)} to ${number(offset + payouts.length)} of ${number(total)}`),
      element('div', { class: 'row' }, turn('Previous', offset - PARKED_PAGE), turn('Next', offset + PARKED_PAGE), redriveButton(id))),
    table([
      ['Owed', 'text', ({ amount, asset, uid, textId, wonAt }) => [`${number(amount)} ${asset} to player ${textId || uid}`, small(moment(wonAt))]],
      ['Last error', 'text', ({ lastError, attempts }) => [lastError, small(`after ${counted(attempts, 'attempt')}`)]],
      ['', 'actions', (payout) => [redriveButton(id, payout.key), button({ class: 'cancel' }, () => cancel(payout), 'Cancel…')]],
    ], payouts),
  ];
}

export function booksView({ balanced, players, spins, assets, payments, discrepancies }) {
  const byAsset = (title, sums, ...names) => (Object.keys(sums).length ? [heading(title), table(
    [['Asset', '', (row) => row.asset], ...counts(...names)], Object.entries(sums).map(([asset, row]) => ({ asset, ...row })))] : []);
  return [
    element('p', { class: balanced ? 'good' : 'bad' },
      `${balanced ? 'The books balance' : 'The books do not balance'}. Players checked: ${number(players)}.`),
    balanced ? '' : table([
      ['Where', '', ({ uid, prizeId }) => (prizeId === null ? `Player ${uid}` : `Stock of ${prizeId}`)],
      ['Problem', 'text', ({ problem }) => problem],
    ], discrepancies),
    heading('Spins'),
    table(counts('granted', 'spent', 'lapsed', 'revoked', 'available'), [spins]),
    ...byAsset('Assets', assets, 'won', 'paid', 'pending', 'parked', 'cancelled'),
    ...byAsset('Purchases', payments, 'charged', 'refunded'),
  ];
}
