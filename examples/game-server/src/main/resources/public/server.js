// The player API, for the player, event and wheel that the page's address names.
import { request } from './page.js';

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

/** All that the page shows of one event. The wallet is null if it alone could not be read. */
export async function readView({ now, campaigns }) {
  const campaign = campaigns.find(({ id }) => id === eventId);
  if (!campaign) throw Object.assign(new Error('No such event'), { code: 'UNKNOWN_CAMPAIGN' });
  // Records before status: if they hold a win, the status holds it too.
  const [history, rules] = await Promise.all([event('records'), event('rules')]);
  const wheels = [...(rules.stages.length ? [''] : []), ...campaign.wheels];
  const wheel = wheels.find((name) => name === query.get('wheel')) ?? wheels[0];
  const [status, odds, wallet] = await Promise.all([
    event('status'), event('odds', { wheel }), api('wallet').catch(() => null),
  ]);
  const chestOdds = status.chestOpened ? null : await event('chest-odds');
  return { now, campaign, rules, wheels, wheel, history, status, odds, chestOdds, wallet };
}

/** Sends one request, to open the chest or to make `count` spins, and gives its wins. */
export async function draw({ chest, count }, wheel) {
  return chest ? [await event('open-chest', {}, {})] : (await event('spins', { count, wheel }, {})).wins;
}
