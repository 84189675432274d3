// How a reward is shown.
import { number } from './page.js';

const KINDS = { PROGRESS: '⭐', SPINS: '🎟️', NOTHING: '🍃' };
const ASSETS = new Map([['gem', '💎'], ['coin', '💰'], ['crown', '👑']]);

export const emblem = ({ kind, asset }) => KINDS[kind] ?? ASSETS.get(asset) ?? '🎁';

export const quantity = ({ min, max }) => (min === max ? number(min) : `${number(min)}–${number(max)}`);

export function unit({ kind, asset, max }) {
  const noun = { PROGRESS: 'point', SPINS: 'spin', ASSET: asset }[kind];
  return max === 1 ? noun : `${noun}s`;
}

export const describe = (reward) => (reward.kind === 'NOTHING' ? 'nothing' : `${quantity(reward)} ${unit(reward)}`);
