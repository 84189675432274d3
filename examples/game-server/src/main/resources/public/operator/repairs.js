// One form for every repair. Each kind lists its fields, and the question that is asked before it is sent.
import { byId } from '../page.js';
import { Refusal, api, confirm, on } from './desk.js';
import { clock, counted } from './format.js';

/** A time that has passed ends a round at once. It is fixed, so that a second try is the same repair. */
const AT_ONCE = new Date(0).toISOString();
const ends = ({ endsAt }) => (endsAt === AT_ONCE ? 'now' : `on ${clock(endsAt)}`);

const REPAIRS = {
  SET_COUNT: {
    fields: ['count', 'value'],
    question: ({ count, value }, who) => `Set ${count} of player ${who.textId ?? who.uid} from ${who.counts[count]} to ${value}?`,
  },
  END_CYCLE: {
    fields: ['endsAt'],
    question: (body, who) => `End the round of player ${who.textId ?? who.uid} ${ends(body)}? Its points and its spins lapse then.`,
  },
  END_ALL_CYCLES: {
    fields: ['endsAt'],
    everyone: true,
    question: (body) => `End every player's round ${ends(body)}, if it would run longer? Its points and its spins lapse then.`,
  },
  SHORTEN_ALL_CYCLES: {
    fields: ['hours'],
    everyone: true,
    question: ({ hours }) => `End every player's round ${counted(Number(hours), 'hour')} after it began, if it would run longer? Its points and its spins lapse then.`,
  },
  CANCEL_PAYOUT: {
    fields: ['payoutKey', 'returnStock'],
    question: ({ payoutKey, returnStock }, who) =>
      `Cancel payout ${payoutKey} of player ${who.textId ?? who.uid} for good${returnStock ? ', and return its stock' : ''}?`,
  },
  CANCEL_TRIED_PAYOUT: {
    fields: ['payoutKey', 'returnStock'],
    question: (...given) =>
      `A failed attempt may have paid it. Go on only if the wallet has not paid it and will refuse it. ${REPAIRS.CANCEL_PAYOUT.question(...given)}`,
  },
};

const form = byId('repair-form');
const field = (name) => form.elements[name];
/** The campaign's id, the player who was looked up or null, and who is told after an attempt. */
let target = {};

function showFields() {
  const { fields } = REPAIRS[field('kind').value];
  for (const name of Object.values(REPAIRS).flatMap((repair) => repair.fields)) {
    field(name).closest('label').hidden = field(name).disabled = !fields.includes(name);
  }
}

/** Empties the form, so that nothing that was typed for one player reaches another. */
export function repairsFor(id, player, changed) {
  target = { id, player, changed };
  form.reset();
  showCounts({});
  showFields();
}

export function showCounts(counts) {
  const picked = field('count').value;
  field('count').replaceChildren(...Object.entries(counts).map(([name, value]) => new Option(`${name} (${value})`, name, false, name === picked)));
}

/** Fills the form in for a parked payout of the player who is looked up. */
export function prepareCancel(payoutKey) {
  field('kind').value = 'CANCEL_TRIED_PAYOUT';
  field('payoutKey').value = payoutKey;
  showFields();
  field('key').focus();
}

function valueOf({ name, type, value }) {
  if (name === 'endsAt') return value ? new Date(value).toISOString() : AT_ONCE;
  if (name === 'returnStock') return Boolean(value);
  return type === 'text' ? value.trim() : value;
}

field('kind').addEventListener('change', showFields);
on(byId('repair'), async () => {
  const { id, player, changed } = target;
  const { fields, everyone, question } = REPAIRS[field('kind').value];
  if (!everyone && !player?.counts) throw new Refusal('Look a player up first');
  const body = Object.fromEntries(['kind', 'key', 'reason', ...fields].map((name) => [name, valueOf(field(name))]));
  if (!await confirm(`${question(body, player)} This is in ${id}.`, 'Repair')) return '';
  const reply = await api(`campaigns/${id}/repairs`, { ...body, uid: player?.uid }).finally(changed);
  return reply.changed
    ? `Repaired ${counted(reply.changed, 'player')} in ${id}, under key “${body.key}”.`
    : `Nothing changed: key “${body.key}” has done this before${everyone ? ', or no round runs that long' : ''}.`;
});
