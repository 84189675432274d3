// How a reward is shown.
import { number } from './page.js';

const KINDS = { PROGRESS: '⭐', SPINS: '🎟️', NOTHING: '🍃' };
const ASSETS = new Map([['gem', '💎'], ['coin', '💰'], ['crown', '👑']]);

export const emblem = ({ kind, asset }) => KINDS[kind] ?? ASSETS.get(asset) ?? '🎁';

export const quantity = ({ amount, min, max }) => (amount !== undefined ? number(amount) : `${number(min)}–${number(max)}`);

export function unit({ kind, asset, amount }) {
  const noun = { PROGRESS: 'point', SPINS: 'spin', ASSET: asset }[kind];
  return amount === 1 ? noun : `${noun}s`;
}

export const describe = (reward) => (reward.kind === 'NOTHING' ? 'nothing' : `${quantity(reward)} ${unit(reward)}`);
