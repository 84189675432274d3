// One player: where they stand, their timeline, and granting, revoking and linking.
import { byId, element, number } from '../page.js';
import { Refusal, actionButton, api, confirm, on, panel } from './desk.js';
import { clock, counted, facts, heading, list, moment, muted, small, table, words } from './format.js';
import { prepareCancel, repairsFor, showCounts } from './repairs.js';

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
  WHEEL_CLOSED: 'The wheel has not started, or has ended.',
  ALL_OWNED: 'The player has every prize.',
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
const name = ({ id, uid, textId }) => `player ${textId ?? uid} in ${id}`;

function pityLine({ rule, misses, guaranteedWithin, withinCall, featuredNext }) {
  const spins = guaranteedWithin === null ? '' : counted(guaranteedWithin, 'spin');
  return element('li', {}, `${counted(misses, 'spin')} without a win`, rule === UNNAMED_RULE ? '' : ` under rule ${rule}`,
    spins && small(withinCall ? `Guaranteed in ${spins} made at once` : `Guaranteed within ${spins}`),
    featuredNext ? small('The next win is a featured prize') : '');
}

function standingView({ uid, textId, status, pity, wheels, moreSpinsAt }) {
  const why = (refusal) => BLOCKS[refusal === 'CAMPAIGN_CLOSED' ? status.campaignState : refusal] ?? `${words(refusal)}.`;
  const state = ({ refusal, canBuy }) => (canBuy ? 'has no spins, but can buy them.' : refusal ? `cannot spin. ${why(refusal)}` : 'can spin.');
  const line = (wheel, who) => element('p', { class: `verdict ${wheel.refusal && !wheel.canBuy ? 'bad' : 'good'}` }, `${who} ${state(wheel)}`);
  const verdict = new Set(wheels.map(state)).size === 1
    ? line(wheels[0], `Player ${textId ?? uid}`)
    : element('div', {}, heading(`Player ${textId ?? uid}`), ...wheels.map((it) => line(it, it.wheel ? `Wheel ${it.wheel}:` : 'The main wheel:')));
  if (!status) return [verdict];
  const when = (label, instant) => (instant ? small(label, moment(instant)) : '');
  return [verdict, facts(
    textId !== null && ['Uid', uid],
    ['Spins', number(status.spinAvailable),
      small(`${number(status.dailySpins)} free, ${number(status.cycleSpins)} for this round, ${number(status.keptSpins)} that never lapse`),
      status.waitingSpins ? small(`${number(status.waitingSpins)} more come with the next round`) : '',
      when('More free spins: ', moreSpinsAt)],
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
    heading('Timeline'),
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
      const page = await call(who, `players/${who.uid}/timeline?before=${nextBefore}`).catch(() => {
        throw new Refusal('The older lines could not be read. Try again');
      });
      if (who === player) await timeline.load(Promise.resolve({ ...page, who, entries: [...entries, ...page.entries] }));
    }),
  ];
}

export async function readPlayer() {
  const who = player;
  if (!who) return;
  timeline.load(call(who, `players/${who.uid}/timeline`).then((page) => ({ ...page, who })));
  const reply = await standing.load(call(who, `players/${who.uid}`));
  if (!reply) return;
  who.hasHistory = reply.hasHistory;
  who.textId = reply.textId;
  who.counts = reply.counts;
  who.erased = !reply.status;
  showCounts(reply.counts);
  // An erased player's order can still be settled.
  byId('adjust').hidden = false;
  byId('grant-form').hidden = who.erased;
  byId('link-form').hidden = reply.textId === null;
}

function forgetPlayer() {
  player = null;
  standing.clear();
  timeline.clear();
  byId('adjust').hidden = true;
  byId('adjust').querySelectorAll('form').forEach((form) => form.reset());
  repairsFor(campaignId, null, changed);
}

function lookUp(uid) {
  forgetPlayer();
  player = { id: campaignId, uid };
  repairsFor(campaignId, player, changed);
  return readPlayer();
}

/** Looks a payout's owner up, and fills in the repair that cancels it. */
export async function cancelPayout({ uid, key }) {
  byId('uid').value = uid;
  byId('id-kind').value = 'uid';
  await lookUp(uid);
  if (player?.uid === uid) prepareCancel(key);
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

/** Revokes the grant or order with this key, however old. If none has arrived, it blocks the key. */
async function revoke(who, key) {
  const already = () => new Refusal(`Key “${key}” was already revoked, so nothing more was taken`);
  const { takenBack, shortfall, alreadyRevoked, grantedAt } = await call(who, 'revocations/preview', { uid: who.uid, key });
  if (who.erased) return `Key “${key}” gave this erased player nothing, and never can. If you charged for it outside the wallet, refund it.`;
  if (alreadyRevoked) {
    changed();
    throw already();
  }
  const gave = (result) => result.takenBack + result.shortfall > 0;
  const agreed = gave({ takenBack, shortfall })
    ? confirm(`Revoke “${key}”${grantedAt ? ` of ${clock(grantedAt)}` : ''}, and take back ${counted(takenBack, 'spin')} from ${name(who)}?${spent(shortfall)} Prizes stay won.`, 'Revoke')
    : confirm(`Block key “${key}” for good? It has given nothing to ${name(who)}, and then never can.`, 'Block');
  if (!await agreed) return '';
  const result = await change(who, 'revocations', { key });
  if (result.alreadyRevoked) throw already();
  return gave(result)
    ? `Revoked “${key}”, and took back ${counted(result.takenBack, 'spin')} from ${name(who)}.${spent(result.shortfall)}`
    : `Blocked key “${key}” for ${name(who)}. No spins were taken.`;
}

async function link({ textId }) {
  const accountId = byId('account-id').value;
  if (!await confirm(`Let the account “${accountId}” play as the guest “${textId}”, in every campaign and for good?`, 'Link')) return '';
  await api('text-ids/links', { guestId: textId, accountId }).finally(changed);
  return `Linked “${accountId}” to “${textId}”.`;
}

/** A text id is taken exactly as it is typed. */
async function typedUid(text, kind) {
  if (kind === 'key') return (await call({ id: campaignId }, `grants?${new URLSearchParams({ key: text.trim() })}`)).uid;
  if (kind === 'text') return (await api(`text-ids?${new URLSearchParams({ textId: text })}`)).uid;
  if (!/^\s*-?\d{1,19}\s*$/.test(text)) throw new Refusal('That is no whole number. For any other id, choose the kind Text');
  return `${BigInt(text)}`;
}

byId('look-up').addEventListener('input', forgetPlayer);
on(byId('find'), async () => {
  const asked = () => [byId('uid').value, byId('id-kind').value, campaignId];
  const [text, kind, id] = asked();
  forgetPlayer();
  const uid = await typedUid(text, kind);
  if (asked().join() !== [text, kind, id].join()) return;
  lookUp(uid);
  if (kind === 'key') byId('revoked-key').value = text;
});
on(byId('grant'), () => grant(player));
on(byId('find-key'), () => revoke(player, typedKey('revoked-key')));
on(byId('link'), () => link(player));
