// One player: where they stand, their timeline, and granting and revoking.
import { byId, element, number } from '../page.js';
import { Refusal, actionButton, api, confirm, on, panel } from './desk.js';
import { counted, facts, heading, list, moment, muted, small, table, words } from './format.js';

/** A grant of more spins than this is confirmed first. */
const LARGE_GRANT = 100;
const UNNAMED_RULE = 'pity';

const BLOCKS = {
  PLAYER_ERASED: 'The player was erased, and can neither play nor be granted spins.',
  CAMPAIGN_PAUSED: 'The campaign is paused.',
  NOT_STARTED: 'The campaign has not started.',
  ENDED: 'The campaign has ended.',
  CYCLE_COMPLETE: 'The player has reached the target, so this round is over for them.',
  CHEST_NOT_OPENED: 'The player must open the chest first.',
  BOX_EMPTY: 'The player has emptied the box.',
  NO_SPINS: 'The player has no spins.',
};

let campaignId = '';
let changed;
/** The player who was looked up, whom every form here acts on. The uid stays a string: a number would be rounded. */
let player = null;

const standing = panel('standing', standingView);
const timeline = panel('timeline', timelineView);

const call = ({ id }, path, body) => api(`campaigns/${id}/${path}`, body);
const change = (who, path, fields) => call(who, path, { uid: who.uid, ...fields }).finally(changed);
const name = ({ id, uid }) => `player ${uid} in ${id}`;

function pityLine({ rule, misses, guaranteedWithin, withinCall, featuredNext }) {
  const spins = guaranteedWithin === null ? '' : counted(guaranteedWithin, 'spin');
  return element('li', {}, `${counted(misses, 'spin')} without a win`, rule === UNNAMED_RULE ? '' : ` under rule ${rule}`,
    spins && small(withinCall ? `Guaranteed in ${spins} made at once` : `Guaranteed within ${spins}`),
    featuredNext ? small('The next win is a featured prize') : '');
}

function standingView({ uid, status, pity, blockedBy }) {
  const reasons = blockedBy.map((reason) => BLOCKS[reason === 'CAMPAIGN_CLOSED' ? status.campaignState : reason]);
  const verdict = element('p', { class: `verdict ${reasons.length ? 'bad' : 'good'}` },
    reasons.length ? `Player ${uid} cannot spin. ${reasons.join(' ')}` : `Player ${uid} can spin.`);
  if (!status) return [verdict];
  const when = (label, instant) => (instant ? small(label, moment(instant)) : '');
  return [verdict, facts(
    ['Spins', number(status.spinAvailable),
      small(`${number(status.dailySpins)} free, ${number(status.cycleSpins)} for this round, ${number(status.keptSpins)} that never lapse`),
      status.waitingSpins ? small(`${number(status.waitingSpins)} more come with the next round`) : '',
      when('More free spins: ', status.campaignState !== 'ENDED' && (status.nextRefill ?? status.nextDailyReset))],
    ['Round', status.cycleId ? `${status.cycleId}` : 'None yet', when('End: ', status.cycleEndsAt),
      status.stage && small(`Stage: ${status.stage}`)],
    ['Points', number(status.myAmount), status.target ? ` of ${number(status.target.amount)}` : ''],
    pity.length && ['Pity', list('', pity, pityLine)])];
}

function timelineView({ who, entries, nextBefore }) {
  if (entries.length === 0) return [muted(`Player ${who.uid} has no history in ${who.id}.`)];
  const revoked = new Set(entries.filter(({ kind }) => kind === 'REVOKE').map(({ reference }) => reference));
  const canRevoke = ({ kind, reference }) => ['GRANT', 'PURCHASE'].includes(kind) && !revoked.has(reference);
  const signed = (spins) => element('strong', { class: spins > 0 ? 'good' : 'bad' }, `${spins > 0 ? '+' : '−'}${number(Math.abs(spins))}`);
  return [
    heading(`Timeline of player ${who.uid}`),
    table([
      ['When', 'when', ({ at }) => moment(at)],
      ['Event', '', ({ kind }) => words(kind)],
      ['Spins', 'numeric', ({ spins }) => (spins ? signed(spins) : '')],
      ['Balance', 'numeric', ({ balance }) => number(balance)],
      ['Detail', 'text', ({ detail, reference }) => [detail, small(reference)]],
      ['', 'actions', (entry) => (canRevoke(entry) ? actionButton('Revoke', { class: 'revoke' }, () => revoke(who, entry.reference)) : '')],
    ], entries, entries.length),
    nextBefore === null ? '' : actionButton('Show older', { id: 'older', class: 'more' }, async () => {
      if (byId('timeline').ariaBusy) return;
      await readTimeline(who, `?before=${nextBefore}`, entries);
    }),
  ];
}

const readTimeline = (who, query = '', newer = []) => timeline.load(
  call(who, `players/${who.uid}/timeline${query}`).then((page) => ({ ...page, who, entries: [...newer, ...page.entries] })));

export async function readPlayer() {
  const who = player;
  if (!who) return;
  readTimeline(who);
  const reply = await standing.load(call(who, `players/${who.uid}`));
  if (!reply) return;
  who.hasHistory = reply.hasHistory;
  byId('adjust').hidden = !reply.status;
}

function forgetPlayer() {
  player = null;
  standing.clear();
  timeline.clear();
  byId('adjust').hidden = true;
}

/** The listener is told after each attempt to change a player. */
export function supportCampaign(id, listener) {
  changed = listener;
  campaignId = id;
  forgetPlayer();
}

/** What is typed in the field, without the spaces around it. */
function typed(id, label, limit) {
  const text = byId(id).value.trim();
  if (text.length > limit) throw new Refusal(`The ${label} has ${text.length} characters, and the limit is ${limit}`);
  return text;
}

function typedKey(id) {
  const key = typed(id, 'key', 200);
  if (!key) throw new Refusal('Type a key, such as the number of the order or ticket');
  return key;
}

async function grant(who) {
  const [key, spins, reason] = [typedKey('key'), byId('count').valueAsNumber, typed('reason', 'reason', 64)];
  const doubts = [!who.hasHistory && 'This id has no history here, so check it.', spins > LARGE_GRANT && 'That is a large grant.'].filter(Boolean);
  if (doubts.length && !await confirm(`Grant ${counted(spins, 'spin')} to ${name(who)}? ${doubts.join(' ')}`, 'Grant')) return '';
  const { outcome } = await change(who, 'grants', { key, spins, reason });
  if (outcome === 'REVOKED') throw new Refusal(`Key “${key}” was revoked or blocked, so nothing was added`);
  return outcome === 'APPLIED'
    ? `Granted ${counted(spins, 'spin')} to ${name(who)}, under key “${key}”.`
    : `Key “${key}” was granted to ${name(who)} before, so nothing was added.`;
}

const spent = (shortfall) => (shortfall ? ` Already spent or lapsed: ${number(shortfall)}.` : '');
const tookBack = (who, key, { takenBack, shortfall }) =>
  `Revoked “${key}”, and took back ${counted(takenBack, 'spin')} from ${name(who)}.${spent(shortfall)}`;

async function revoke(who, key) {
  const { takenBack, shortfall } = await call(who, 'revocations/preview', { uid: who.uid, key });
  const question = `Revoke “${key}”, and take back ${counted(takenBack, 'spin')} from ${name(who)}?${spent(shortfall)} Prizes stay won.`;
  return await confirm(question, 'Revoke') ? tookBack(who, key, await change(who, 'revocations', { key })) : '';
}

async function block(who) {
  const key = typedKey('blocked-key');
  const wasGranted = ({ takenBack, shortfall }) => takenBack + shortfall > 0;
  if (wasGranted(await call(who, 'revocations/preview', { uid: who.uid, key }))) {
    throw new Refusal(`Key “${key}” has been granted. Revoke it from its line in the timeline`);
  }
  if (!await confirm(`Block key “${key}” for good? It has given nothing to ${name(who)}, and then never can.`, 'Block')) return '';
  const result = await change(who, 'revocations', { key });
  return wasGranted(result) ? tookBack(who, key, result) : `Blocked key “${key}” for ${name(who)}. No spins were taken.`;
}

byId('uid').addEventListener('input', forgetPlayer);
on(byId('find'), () => {
  forgetPlayer();
  player = { id: campaignId, uid: `${BigInt(byId('uid').value.trim())}` };
  readPlayer();
});
on(byId('grant'), () => grant(player));
on(byId('block'), () => block(player));
