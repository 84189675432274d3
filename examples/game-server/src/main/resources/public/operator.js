// Signing in, choosing a campaign, and what an operator does to the whole of it.
import { byId, element } from './page.js';
import { actionButton, api, chosenFiles, confirm, on, panel, send, signIn, signed } from './operator/desk.js';
import { fairnessView } from './operator/fairness.js';
import { counted, words } from './operator/format.js';
import { whenPublished } from './operator/publishing.js';
import { PARKED_PAGE, booksView, campaignsView, overviewView, parkedView } from './operator/reports.js';
import { cancelPayout, readPlayer, supportCampaign } from './operator/support.js';

const DAY_MS = 86400000;

let chosen = '';
let parkedOffset = 0;
/** The server's time at the last refresh, from which a period is counted back. */
let serverNow;

const campaigns = panel('campaigns', (reply) => campaignsView(reply, chosen, choose));
const overview = panel('overview', (reply) => overviewView(reply, versionButtons));
const rates = panel('rates', fairnessView);
const parked = panel('parked', (reply) => parkedView(reply, redriveButton, readParked, cancelPayout));
const books = panel('books', booksView);
const disclosure = panel('disclosure', ({ text, lang }) => [element('pre', { lang }, text)]);

async function readCampaigns() {
  serverNow = (await campaigns.load(api('campaigns')))?.now ?? serverNow;
}

async function readOverview() {
  const reply = await overview.load(api(`campaigns/${chosen}`));
  if (!reply) return;
  const offer = (id, first, wanted) => {
    const picked = byId(id).value;
    byId(id).replaceChildren(new Option('The one in effect', first), ...reply.versions
      .filter(({ status }) => wanted.includes(status))
      .map(({ version }) => new Option(version, version, false, `${version}` === picked)));
  };
  offer('rates-version', '', ['REPLACED']);
  const wasInEffect = byId('disclosure-version').selectedIndex < 1;
  offer('disclosure-version', reply.version, ['REPLACED', 'SCHEDULED']);
  if (wasInEffect) byId('disclosure-version').selectedIndex = 0;
}

function readRates() {
  const query = new URLSearchParams();
  const [version, days] = [byId('rates-version').value, byId('rates-days').value];
  if (version) query.set('version', version);
  if (days) query.set('from', new Date(Date.parse(serverNow) - days * DAY_MS).toISOString());
  rates.load(api(`campaigns/${chosen}/rates?${query}`));
}

async function readParked(offset = parkedOffset) {
  parkedOffset = offset;
  const read = api(`campaigns/${chosen}/payouts/parked?limit=${PARKED_PAGE}&offset=${offset}`);
  const reply = await parked.load(read.then((page) => ({ ...page, offset, id: chosen })));
  if (reply?.payouts.length === 0 && offset > 0) readParked(offset - PARKED_PAGE < reply.total ? offset - PARKED_PAGE : 0);
}

/** Follows any change. An action does not wait for it, so its result stands whatever becomes of these reads. */
function readState() {
  readCampaigns();
  if (!chosen) return;
  readOverview();
  readParked();
  readPlayer();
}

function choose(id) {
  chosen = id;
  parkedOffset = 0;
  [overview, rates, parked, books, disclosure].forEach((part) => part.clear());
  byId('rates-version').replaceChildren(new Option('The one in effect', ''));
  byId('disclosure-version').replaceChildren();
  byId('import-file').value = '';
  byId('name').textContent = id;
  byId('campaign').hidden = !id;
  supportCampaign(id, readState);
  readState();
  if (id) readRates();
}

/** Sends a change, and then reads the state even if it failed, since it may still have gone through. */
const change = (id, path, body = {}) => api(`campaigns/${id}/${path}?${signed()}`, body).finally(readState);

async function setPaused(path, done) {
  const id = chosen;
  const { state } = await change(id, path);
  const closed = ['NOT_STARTED', 'ENDED'].includes(state) ? ` It cannot be played in any case: ${words(state).toLowerCase()}.` : '';
  return `${done} ${id}.${closed}`;
}

function versionButtons(id, { version, status }) {
  const download = actionButton('Download', { class: 'download' }, async () => {
    const href = URL.createObjectURL(await (await send(`campaigns/${id}/versions/${version}`)).blob());
    element('a', { href, download: `${id}-v${version}.yaml` }).click();
    URL.revokeObjectURL(href);
  });
  const withdraw = actionButton('Withdraw', { class: 'withdraw' }, async () => {
    if (!await confirm(`Withdraw version ${version} of ${id}? It will never take effect, and its number stays used.`, 'Withdraw')) return '';
    await change(id, `versions/${version}/withdraw`);
    return `Withdrew version ${version} of ${id}.`;
  });
  return status === 'SCHEDULED' ? [withdraw, download] : [download];
}

/** With no key it redrives them all. */
function redriveButton(id, key) {
  return actionButton(key ? 'Redrive' : 'Redrive all', key ? {} : { id: 'redrive-all' }, async () => {
    const { redriven } = await change(id, key ? 'payouts/redrive' : 'payouts/redrive-all', { key });
    return redriven ? `${counted(redriven, 'payout')} of ${id} will be tried again.` : 'That was no longer parked, so nothing changed.';
  });
}

on(byId('enter'), async () => {
  signIn(byId('token').value.trim(), byId('by').value.trim());
  const stored = await api('campaigns');
  const ids = stored.campaigns.map(({ id }) => id);
  serverNow = stored.now;
  byId('token').value = '';
  byId('sign-in').hidden = true;
  byId('desk').hidden = byId('tools').hidden = false;
  choose(ids.includes('demo') ? 'demo' : ids[0] ?? '');
});
on(byId('sign-out'), () => location.reload());
on(byId('refresh'), () => {
  readState();
  if (chosen) readRates();
});
on(byId('pause'), () => setPaused('pause', 'Paused'));
on(byId('resume'), () => setPaused('resume', 'Resumed'));
on(byId('reconcile'), async () => { await books.load(api(`campaigns/${chosen}/reconciliation`)); });
on(byId('disclose'), async () => {
  const lang = byId('language').value;
  await disclosure.load(api(`campaigns/${chosen}/versions/${byId('disclosure-version').value}/disclosure?language=${lang}`)
    .then((reply) => ({ ...reply, lang })));
});
on(byId('import'), async () => {
  const id = chosen;
  const body = await chosenFiles('import-file');
  if (!await confirm(`Import the players of ${body.get('files').name} into ${id}? Each can be imported only once.`, 'Import')) return '';
  const { players, imported } = await change(id, 'imports', body);
  return `Imported ${counted(imported, 'player')} into ${id}.${players > imported ? ` Imported before: ${players - imported}.` : ''}`;
});
byId('rates-version').addEventListener('change', readRates);
byId('rates-days').addEventListener('change', readRates);
whenPublished(choose);
