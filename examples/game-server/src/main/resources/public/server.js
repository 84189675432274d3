// The player API, for the player, event and wheel that the page's address names.
import { request, sleep } from './page.js';

export const MOST_AT_ONCE = 10;
/** How often an order is sent while no answer comes. */
const ORDER_ATTEMPTS = 3;

const query = new URLSearchParams(location.search);
// A uid has 64 bits and a JavaScript number only 53, so it stays a string.
export const player = query.get('player') ?? '1';
export const eventId = query.get('event') ?? 'demo';
export const playerIsValid = /^-?\d{1,19}$/.test(player) && BigInt.asIntN(64, BigInt(player)) === BigInt(player);

/** The address of this page with other choices. */
export const link = (choices) => `?${new URLSearchParams({ player, event: eventId, ...choices })}`;

const api = (path, body) => request(`/api/${path}`, { 'X-Player-Id': player }, body);
const event = (path, query = {}, body = undefined) =>
  api(`campaigns/${encodeURIComponent(eventId)}/${path}?${new URLSearchParams(query)}`, body);

export const readEvents = () => api('campaigns');

export const readOlder = (cursor) => event('records', { cursor });

/** Why a wheel with dates of its own cannot be played, if it cannot. */
export const closure = ({ startsAt, endsAt } = {}, now) =>
  (startsAt && new Date(now) < new Date(startsAt) && 'NOT_STARTED') || (endsAt && new Date(now) >= new Date(endsAt) && 'ENDED');

/** How many more spins a box, or a wheel with no repeats, is sure to serve. */
export const drawsLeft = ({ prizes }) => (prizes.every(({ chance }) => chance === 0) ? 0 : prizes
  .reduce((sum, { copiesLeft, unique, availability }) => sum + (availability === 'OWNED' ? 0 : copiesLeft ?? (unique ? 1 : Infinity)), 0));

/** All that the page shows of one event. The wallet is null if it alone could not be read. */
export async function readView({ now, campaigns }) {
  const campaign = campaigns.find(({ id }) => id === eventId);
  if (!campaign) throw Object.assign(new Error('No such event'), { code: 'UNKNOWN_CAMPAIGN' });
  // Records before status: if they hold a win, the status holds it too.
  const [history, rules] = await Promise.all([event('records'), event('rules')]);
  const wheels = [...(rules.stages.length ? [''] : []), ...campaign.wheels];
  const rulesOf = (name) => rules.wheels.find((it) => it.wheel === name);
  const wheel = wheels.find((name) => name === query.get('wheel')) ?? wheels.find((name) => !closure(rulesOf(name), now)) ?? wheels[0];
  const [status, odds, wallet] = await Promise.all([
    event('status'), event('odds', { wheel }), api('wallet').catch(() => null),
  ]);
  const chestOdds = status.chestOpened ? null : await event('chest-odds');
  const wheelRules = rulesOf(odds.wheel) ?? { milestones: [] };
  const counts = wheelRules.forSale ? new Set([1, Math.min(MOST_AT_ONCE, Math.max(1, drawsLeft(odds)))]) : [];
  const quotes = await Promise.all([...counts].map((count) => event('quote', { count, wheel })));
  return { now, campaign, rules, wheels, wheel, wheelRules, history, status, odds, chestOdds, quotes, wallet };
}

export const choose = (prizeId, wheel) => event('choice', { wheel }, { prizeId });

export const topUp = () => api('wallet/top-ups', {});

/** Whether a request that failed like this is sure to have done nothing. */
export const wasRefused = (error) => error.status < 500 || error.code === 'UNAVAILABLE';

/** Unlike a spin, an order is safe to send again: its key gives the same wins, and is charged once. */
async function buy(query, price) {
  const order = { ...price, orderKey: crypto.randomUUID() };
  let unanswered;
  for (let attempt = 0; attempt < ORDER_ATTEMPTS; attempt++) {
    if (attempt) await sleep(1000);
    try {
      return await event('purchases', query, order);
    } catch (error) {
      // A refusal of a repeat says nothing of an earlier attempt that is still running.
      if (wasRefused(error) && !unanswered) throw error;
      unanswered ??= error;
    }
  }
  throw unanswered;
}

/** Opens the chest, or makes `count` spins, which are bought if they have a price, and gives the wins. */
export async function draw({ chest, count, price }, wheel) {
  if (chest) return [await event('open-chest', {}, {})];
  return (await (price ? buy({ count, wheel }, price) : event('spins', { count, wheel }, {}))).wins;
}
