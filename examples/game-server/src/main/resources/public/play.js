// Holds the page's state, and follows the client contract: one request for each tap, no other tap until its outcome
// is known, and never a spin without a tap. Whatever changes the state ends by showing all of it.
import { showHistory } from './history.js';
import { guide, situation } from './messages.js';
import { byId } from './page.js';
import { showEvents, showGuide, showPanels } from './panels.js';
import { choose, draw, link, player, playerIsValid, readEvents, readView, topUp, wasRefused } from './server.js';
import { openChest, showMachine, spinTo } from './wheel.js';

/** A spin request makes two calls of up to three seconds each, so one that was cut off has ended after this. */
const SETTLE_MS = 7000;
/** How long after a win its payout is looked for in the wallet more often. */
const PAYOUT_MS = 3000;

const state = {
  events: [],
  /** What was last read from the server, or null. It is `outdated` from a win until the next read. */
  view: null,
  /** Why the last read failed, as an error code, or null. */
  problem: playerIsValid ? null : 'BAD_PLAYER',
  /** The tap under way, or null. It is `drawing` until the wheel stops, and then `reading`. */
  tap: null,
  /** What came of the last tap: `won`, `refused` or `unknown`. It lasts until the player's situation changes. */
  outcome: null,
};
let latestRead = 0;
let timer;

function show() {
  showEvents(state);
  showGuide(guide(state), state);
  showMachine(state);
  showPanels(state);
  showHistory(state);
}

async function refresh() {
  if (!playerIsValid || state.tap === 'drawing') return;
  const thisRead = ++latestRead;
  const startedAt = performance.now();
  let { events } = state;
  let view, problem;
  try {
    const list = await readEvents();
    events = list.campaigns;
    view = await readView(list);
  } catch (error) {
    problem = ['PLAYER_ERASED', 'UNKNOWN_CAMPAIGN'].includes(error.code) ? error.code : 'OFFLINE';
  }
  // A read that a tap has overtaken would show old figures, or give the prize away before the wheel stops.
  if (thisRead !== latestRead) return;
  Object.assign(state, { events, problem });
  if (view) accept(view, startedAt);
  else if (problem !== 'OFFLINE') Object.assign(state, { view: null, outcome: null });
  if (state.outcome?.kind !== 'unknown' || state.outcome.situation) state.tap = null;
  const eager = problem === 'OFFLINE' || state.tap || performance.now() < state.outcome?.payoutBy;
  clearTimeout(timer);
  timer = setTimeout(() => document.hidden || refresh(), eager ? 1000 : 5000);
  show();
}

function accept(view, startedAt) {
  state.view = { ...view, wallet: view.wallet ?? state.view?.wallet };
  const { outcome } = state;
  if (!outcome || startedAt < outcome.settledAt) return;
  const current = [situation(view), view.status.cycleId, view.history.records[0]?.spinId].join();
  outcome.situation ??= current;
  if (outcome.situation !== current) state.outcome = null;
}

/** The figures of a win come from its own reply, since the next read may fail. */
function afterWins(view, wins) {
  const { spinAvailable, myAmount, targetReward } = wins.at(-1);
  const keptSpins = Math.min(view.status.keptSpins, spinAvailable);
  const figures = { spinAvailable, keptSpins, myAmount, chestOpened: true, cycleComplete: targetReward !== null };
  return { ...view, status: { ...view.status, ...figures }, chestOdds: null, outdated: true };
}

function afterFailure(error, { price }) {
  if (wasRefused(error)) return { kind: 'refused', code: error.code, price };
  const newestBefore = state.view.history.records[0]?.spinId;
  return { kind: 'unknown', price, newestBefore, settledAt: performance.now() + SETTLE_MS };
}

async function play(move) {
  latestRead++;
  Object.assign(state, { tap: 'drawing', outcome: null });
  show();
  byId('stage').scrollIntoView({ block: 'nearest' });
  const outcome = await draw(move, state.view.wheel)
    .then((wins) => ({ kind: 'won', wins, before: state.view }), (error) => afterFailure(error, move));
  if (outcome.wins) {
    await (move.chest ? openChest() : spinTo(outcome.wins, state.view));
    state.view = afterWins(state.view, outcome.wins);
    outcome.payoutBy = performance.now() + PAYOUT_MS;
  }
  Object.assign(state, { tap: 'reading', outcome });
  show();
  await refresh();
}

function onPress(id, moveOf) {
  // A reply can come between the two clicks of a double click, or while a key is held. Neither is a new tap.
  byId(id).addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault());
  byId(id).addEventListener('click', (event) => {
    const move = moveOf(guide(state));
    if (move && event.detail < 2) play(move);
  });
}

/** Sends a request that draws nothing, says so beside its button if it fails, and reads what came of it. */
async function change(errorId, send) {
  if (state.tap) return;
  const failed = await send().then(() => '', () => 'That did not go through. Try again.');
  byId(errorId).textContent = failed;
  if (state.outcome?.kind === 'refused') state.outcome = null;
  await refresh();
}

byId('top-up').addEventListener('click', () => change('wallet-error', topUp));
byId('choices').addEventListener('click', ({ target }) => {
  const prizeId = target.closest('button')?.value;
  if (prizeId) change('choice-error', () => choose(prizeId, state.view.wheel));
});
onPress('play', ({ move }) => move);
onPress('play-many', ({ moveMany }) => moveMany);
onPress('chest', ({ move }) => move?.chest && move);
byId('player').value = player;
byId('player-form').addEventListener('submit', (event) => {
  event.preventDefault();
  location.search = link({ player: byId('player').value });
});
document.addEventListener('visibilitychange', refresh);
show();
refresh();
