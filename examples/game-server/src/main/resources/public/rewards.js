// How prizes, chances and waits are put into words. A prize's id is never shown: it is not written for players.
import { number } from './page.js';

const KINDS = { PROGRESS: '⭐', SPINS: '🎡', NOTHING: '🍃' };
/** This game's own currencies, whose names take an s in the plural. */
const CURRENCIES = new Map([['gem', '💎'], ['coin', '💰'], ['crown', '👑'], ['ticket', '🎟️'], ['coupon', '🏷️']]);
/** Its items, for where no prize gives them a name, as in the wallet. */
const ITEMS = new Map([
  ['hero', { name: 'Dawn Knight', icon: '🦸' }],
  ['other', { name: 'Old Wizard', icon: '🧙' }],
  ['rare', { name: 'Silver sword', icon: '🗡️' }],
  ['dust', { name: 'Stardust', icon: '✨' }],
  ['skin', { name: 'Dragon skin', icon: '🐉' }],
]);

/** Why a prize cannot come, by its availability. */
export const GONE = { SOLD_OUT: 'Sold out', CAPPED: 'Limit reached', OWNED: 'You have it' };

export const countOf = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function describe({ kind, asset, amount, min, max, parts }) {
  if (kind === 'NOTHING') return 'No prize';
  if (kind === 'BUNDLE') return parts.map(describe).join(' + ');
  const noun = { PROGRESS: 'point', SPINS: 'spin', ASSET: asset }[kind];
  const quantity = amount === undefined ? `${number(min)}–${number(max)}` : number(amount);
  if (kind === 'ASSET' && !CURRENCIES.has(asset)) return `${ITEMS.get(asset)?.name ?? capitalized(asset)} ×${quantity}`;
  return `${quantity} ${noun}${amount === 1 ? '' : 's'}`;
}

/** So much of an asset, in the shape of a prize. */
export const amountOf = ({ asset, amount }) => ({ reward: { kind: 'ASSET', asset, amount } });

export const nameOf = ({ display, reward }) => display?.name || describe(reward);

/** What a named prize gives, unless its name says it all. */
export function detailOf(prize) {
  const { kind, amount } = prize.reward;
  const plain = kind === 'NOTHING' || (kind === 'ASSET' && amount === 1 && !prize.converted && prize.availability !== 'CONVERTED');
  const [name, gives] = [nameOf(prize), describe(prize.reward)];
  if (plain || name.toLowerCase() === gives.toLowerCase()) return '';
  return gives.startsWith(`${name} ×`) ? gives.slice(name.length + 1) : gives;
}

/** The name and what it gives in one phrase, such as "124 coins" for Coins, or "Gift (5 gems)". */
export function inFull(prize) {
  const [name, detail] = [nameOf(prize), detailOf(prize)];
  if (!detail || detail.startsWith('×')) return `${name} ${detail}`.trim();
  return detail.toLowerCase().includes(name.toLowerCase()) ? detail : `${name} (${detail})`;
}

/** One symbol, however long the designer's text is. */
export const iconOf = ({ display, reward }) =>
  [...new Intl.Segmenter().segment(display?.icon ?? '')][0]?.segment
  ?? KINDS[reward.kind] ?? CURRENCIES.get(reward.asset) ?? ITEMS.get(reward.asset)?.icon ?? '🎁';

/** The win to celebrate: the rarest, and of equals the first. */
export const bestOf = (wins) => wins.reduce((best, win) => (win.rarity < best.rarity ? win : best));

/** The tiers that lie in no other, each with its name for players and all the prizes in it. */
export function topTiers({ tiers, prizes }) {
  const parents = new Map(tiers.map(({ tierId, parent }) => [tierId, parent]));
  const top = (id) => (parents.get(id) ? top(parents.get(id)) : id);
  return tiers.filter(({ parent }) => parent === null).map((tier) => {
    const inside = prizes.filter((prize) => top(prize.tier) === tier.tierId);
    return { ...tier, name: inside[0]?.display.rarity ?? capitalized(tier.tierId), prizes: inside };
  }).filter((tier) => tier.prizes.length);
}

/** Rounds to significant digits, so that only the impossible reads 0%, and only the certain 100%. */
export const chanceOf = (chance) => (chance > 0.9999 && chance < 1
  ? 'over 99.99%'
  : chance.toLocaleString('en', { style: 'percent', maximumSignificantDigits: 4 }));

/** Such as "in 3 h 20 min", by the server's clock. */
export function within(instant, now) {
  const all = Math.max(1, Math.ceil((new Date(instant) - new Date(now)) / 60_000));
  const [days, hours, minutes] = [Math.floor(all / 1440), Math.floor(all / 60) % 24, all % 60];
  const parts = [days && countOf(days, 'day'), hours && `${hours} h`, !days && minutes && `${minutes} min`];
  return `in ${parts.filter(Boolean).join(' ')}`;
}
