// Uploading a campaign file, reviewing it, and publishing exactly what was reviewed.
import { byId, element } from '../page.js';
import { goalChart } from './chart.js';
import { Refusal, actionButton, api, on, panel } from './desk.js';
import { clock, counted, decimal, heading, list, muted, share, small, table, tableName } from './format.js';

const MAX_MEGABYTES = 16;
/** In characters. One change can list every prize of a pity rule. */
const MAX_LINE = 400;

const review = panel('review', reviewView);
let published;

/** Names who is told the id of a campaign that was published. */
export const whenPublished = (listener) => { published = listener; };

/** Copies the bytes, so that a file that is saved again after its review is not published unseen. */
async function readForm() {
  const files = [...byId('files').files];
  // Each part of the request also has a header.
  if (files.reduce((sum, { size }) => sum + size + 1024, 0) > MAX_MEGABYTES * 2 ** 20) {
    throw new Refusal(`The files are over ${MAX_MEGABYTES} MB together`);
  }
  const body = new FormData();
  for (const file of files) {
    const bytes = await file.arrayBuffer().catch(() => {
      byId('files').value = '';
      throw new Refusal(`${file.name} has changed since you chose it. Choose the files again`);
    });
    body.append('files', new Blob([bytes]), file.name);
  }
  const time = byId('effective-at').value;
  return { body, query: time && `?effectiveAt=${new Date(time).toISOString()}` };
}

function publishButton({ body, query }, { id, version, scheduledFor }) {
  return actionButton(scheduledFor ? 'Schedule' : 'Publish now', { id: 'publish', class: 'primary' }, async () => {
    await api(`versions${query}`, body);
    byId('upload').reset();
    review.clear();
    published(id);
    return scheduledFor ? `Scheduled version ${version} of ${id} for ${clock(scheduledFor)}.` : `Published version ${version} of ${id}.`;
  });
}

/** The figures are null for a version that lacks the prize. */
function compared(before, after, format, isFirst) {
  const [was, now] = [before === null ? 'none' : format(before), after === null ? 'none' : format(after)];
  return isFirst || (was === now && Math.abs(after - before) <= 1e-9 * after) ? now : element('strong', { class: 'changed' }, `${was} → ${now}`);
}

function figures({ comparedWith, prizes, tiers, costs }) {
  const isFirst = comparedWith === null;
  const chance = (kind) => ({ before, after }) => compared(before && before[kind], after && after[kind], share, isFirst);
  const moved = ({ before, after }) => Math.abs((after?.longRun ?? 0) - (before?.longRun ?? 0));
  const chances = (title, id, rows) => table([
    [title, 'name', (row) => [row[id], small(tableName(row))]],
    ['Base', 'numeric', chance('base')],
    ['Long run', 'numeric', chance('longRun')],
  ], isFirst ? rows : [...rows].sort((first, second) => moved(second) - moved(first)));
  return [
    heading('Chances'),
    ...(tiers.length ? [chances('Tier', 'tierId', tiers)] : []),
    chances('Prize', 'prizeId', prizes),
    ...(costs.length ? [heading('Cost of a spin'), table([
      ['Asset', 'name', (cost) => [cost.asset, small(tableName(cost))]],
      ['Mean amount', 'numeric', ({ before, after }) => compared(before, after, decimal, isFirst)],
    ], costs)] : []),
  ];
}

/** The time and the chances are shown already, and weights are stored in lowest terms, not as the designer wrote them. */
const otherChanges = (lines) => lines
  .filter((line) => !/^The (time of taking effect|weight of) /.test(line))
  .map((line) => (line.length > MAX_LINE ? `${line.slice(0, MAX_LINE)}…` : line));

function reviewView({ upload, mistakes, review: checked }) {
  if (!checked) return [element('h2', { class: 'title bad' }, counted(mistakes.length, 'mistake')), list('problems', mistakes)];
  const { id, version, scheduledFor, changes, goals } = checked;
  const { comparedWith, alreadyStored, refusals, warnings, changedSettings } = changes;
  const effect = alreadyStored ? 'It is stored already, so there is nothing to publish.'
    : refusals.length ? 'It cannot be published.' : `It takes effect ${scheduledFor ? `on ${clock(scheduledFor)}` : 'at once'}.`;
  const notes = (title, style, lines) => (lines.length ? [heading(title), list(`problems ${style}`, lines)] : []);
  return [
    element('div', { class: 'spread' },
      element('h2', { class: 'title' }, `Version ${version} of ${id}`),
      alreadyStored || refusals.length ? '' : publishButton(upload, checked)),
    muted(comparedWith === null ? 'No earlier version is stored. ' : `Compared with version ${comparedWith}. `, effect),
    ...notes('Refused', 'bad', refusals),
    ...notes('Warnings', 'changed', warnings),
    element('div', { class: 'columns' },
      element('div', {}, ...figures(changes), ...notes('Other changes', '', otherChanges(changedSettings))),
      element('div', {}, ...(goals.length ? goalChart(goals) : []))),
  ];
}

byId('zone').textContent = Intl.DateTimeFormat().resolvedOptions().timeZone;
byId('upload').addEventListener('input', review.clear);
on(byId('check'), async () => {
  await review.load(readForm().then(async (upload) => ({ upload, ...await api(`reviews${upload.query}`, upload.body) })));
});
