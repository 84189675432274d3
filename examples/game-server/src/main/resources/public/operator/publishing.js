// Uploading a campaign file, reviewing it, and publishing exactly what was reviewed.
import { byId, element } from '../page.js';
import { goalChart } from './chart.js';
import { actionButton, api, chosenFiles, on, panel, signed } from './desk.js';
import { clock, counted, decimal, heading, list, muted, share, small, table, tableName } from './format.js';

/** In characters. One change can list every prize of a pity rule. */
const MAX_LINE = 400;

const PER = { CHEST: 'the chest', TARGET: 'the target', MILESTONES: 'all one-time milestones', COLLECTION: 'a whole collection' };

const review = panel('review', reviewView);
let published;

/** Names who is told the id of a campaign that was published. */
export const whenPublished = (listener) => { published = listener; };

async function readForm() {
  const time = byId('effective-at').value;
  return { body: await chosenFiles('files'), query: time ? { effectiveAt: new Date(time).toISOString() } : {} };
}

/** The revision makes the server refuse it if another version was published or withdrawn since the review. */
function publishButton({ body, query }, { id, version, scheduledFor, changes: { revision } }) {
  return actionButton(scheduledFor ? 'Schedule' : 'Publish now', { id: 'publish', class: 'primary' }, async () => {
    await api(`versions?${signed({ ...query, revision })}`, body).catch((error) => {
      if (error.code === 'CONFLICT') review.clear();
      throw error;
    });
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
    ...(costs.length ? [heading('Cost of a spin, and of what comes once'), table([
      ['Asset', 'name', (cost) => [cost.asset, small([PER[cost.per], tableName(cost)].filter(Boolean).join(', '))]],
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
      element('div', {}, ...figures(changes), ...notes(comparedWith === null ? 'Settings' : 'Other changes', '', otherChanges(changedSettings))),
      element('div', {}, ...(goals.length ? goalChart(goals) : []))),
  ];
}

byId('zone').textContent = Intl.DateTimeFormat().resolvedOptions().timeZone;
byId('upload').addEventListener('input', review.clear);
on(byId('check'), async () => {
  await review.load(readForm().then(async (upload) => ({ upload, ...await api(`reviews?${new URLSearchParams(upload.query)}`, upload.body) })));
});
