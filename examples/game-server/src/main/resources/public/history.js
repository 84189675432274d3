// The player's past prizes. Once the list is opened it stays open, and new prizes are added on top.
import { byId, element, fill, time } from './page.js';
import { describe, detailOf, nameOf } from './rewards.js';
import { prizeRow, put, stack } from './rows.js';
import { readOlder } from './server.js';

const FOLDED_ROWS = 4;
let known = { records: [], nextCursor: null };
/** Wins that only their own reply has told of so far. */
let unread = [];
let opened = false;

function row(win) {
  const notes = [
    detailOf(win),
    win.paidWith === 'CHEST' && 'From the chest',
    win.milestoneReward && `Bonus: ${describe(win.milestoneReward)}`,
    win.targetReward && `Goal: ${describe(win.targetReward)}`,
  ];
  const when = element('small', {}, win.at ? time(win.at) : 'Just now');
  return fill(prizeRow(win, stack(nameOf(win), ...notes), when), { tabindex: -1 });
}

function show() {
  const all = [...unread, ...known.records];
  const rows = (opened ? all : all.slice(0, FOLDED_ROWS)).map(row);
  put('history', ...rows, !rows.length && element('li', { class: 'muted' }, 'Your prizes will be listed here.'));
  byId('older').hidden = rows.length === all.length && !known.nextCursor;
  if (byId('older').hidden) put('older-error');
}

export function showHistory({ view, outcome }) {
  const newest = view?.history ?? { records: [], nextCursor: null };
  const joint = known.records.findIndex(({ spinId }) => spinId === newest.records.at(-1)?.spinId);
  known = joint < 0 ? newest : { ...known, records: [...newest.records, ...known.records.slice(joint + 1)] };
  unread = view?.outdated ? [...(outcome?.wins ?? [])].reverse() : [];
  show();
}

async function showOlder() {
  const cursor = known.nextCursor;
  const shown = byId('history').children.length;
  put('older-error');
  if (opened && cursor) {
    const page = await readOlder(cursor).catch(() => null);
    if (!page) {
      put('older-error', 'Older prizes could not be loaded. Try again.');
      byId('older').scrollIntoView({ block: 'nearest' });
    } else if (cursor === known.nextCursor) {
      known = { records: [...known.records, ...page.records], nextCursor: page.nextCursor };
    }
  }
  opened = true;
  show();
  // The new rows push the button out of view, so the focus goes to the first of them.
  byId('history').children[shown]?.focus();
}

byId('older').addEventListener('click', showOlder);
