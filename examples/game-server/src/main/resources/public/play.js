// The client contract: one request for each tap, a disabled button until its outcome is known, and no second spin
// unless the player taps again.
import { ApiError, byId, request, sleep } from './page.js';
import { say, sayWin, showHistory, showOdds, showStatus, showWallet } from './panels.js';
import { drawWheel, landOn, openChest, showChest } from './wheel.js';

const PAGE_SIZE = 5;
/** Longer than the server's deadline, so that a request that was cut off has ended before we stop looking for it. */
const SETTLE_MS = 5000;
const REFRESH_MS = 15000;
const CLOSED = { NOT_STARTED: 'Not started yet', PAUSED: 'Paused', ENDED: 'The event has ended' };

// A uid has 64 bits and a JavaScript number only 53, so it stays a string.
const player = new URLSearchParams(location.search).get('player') ?? '1';
const api = (path, body) => request(`/api/${path}`, { 'X-Player-Id': player }, body);
const button = byId('play');

/** What the page shows, or null while the server cannot be reached. */
let shown = null;
/** The tap whose outcome is not known yet. */
let inDoubt = null;
let newestSpinId;
let olderCursor = null;
let busy = false;
/** Counts taps, so that a background read that began before one cannot paint over its result. */
let taps = 0;

async function read() {
  // Records first: if they hold a win, the status that follows holds it too.
  const history = await api(`lucky-reward/records?limit=${PAGE_SIZE}`);
  const [status, odds] = await Promise.all([api('lucky-reward/status'), api('lucky-reward/odds')]);
  return { history, status, odds, chestOdds: status.chestOpened ? null : await api('lucky-reward/chest-odds') };
}

const newestIn = (view) => view.history.records[0]?.spinId ?? null;

function show(view) {
  shown = view;
  showStatus(view.status);
  showOdds(view.odds, view.chestOdds);
  showChest(!view.status.chestOpened);
  drawWheel(view.odds.prizes);
  // An unchanged history keeps the older pages that the player has opened.
  if (newestIn(view) !== newestSpinId) {
    showHistory(view.history, { append: false });
    newestSpinId = newestIn(view);
    olderCursor = view.history.nextCursor;
  }
  readWallet();
}

/** A failure leaves the last balance in place until the next refresh. */
const readWallet = () => api('wallet').then(({ balances }) => showWallet(balances), () => {});

/** The button's label, and what a tap does if it can be tapped. */
function nextStep() {
  if (!shown) return ['Check again', check];
  const { campaignState, cycleComplete, chestOpened, spinAvailable } = shown.status;
  if (campaignState !== 'OPEN') return [CLOSED[campaignState]];
  if (cycleComplete) return ['Goal reached'];
  if (!chestOpened) return ['Open the chest', () => play('open-chest')];
  return spinAvailable > 0 ? ['Spin', () => play('spin')] : ['No spins left'];
}

function showButton() {
  const [label, action] = nextStep();
  button.textContent = label;
  button.disabled = !action;
}

async function play(action) {
  const tap = { action, newestBefore: newestSpinId };
  say('', 'Good luck…');
  let win;
  try {
    win = await api(`lucky-reward/${action}`, {});
  } catch (error) {
    if (error instanceof ApiError && (error.status < 500 || error.code === 'UNAVAILABLE')) {
      say('', `${error.message}. No spin was spent.`);
      show(await read());
    } else {
      inDoubt = { ...tap, settledAt: performance.now() + SETTLE_MS };
      await recover();
    }
    return;
  }
  await reveal(tap, win, false);
  show(await read());
}

/** Finds out what became of the tap in doubt, by reading alone. */
async function recover() {
  say('', 'No clear reply. Checking your history…');
  const tap = inDoubt;
  for (;;) {
    const lastLook = performance.now() >= tap.settledAt;
    const view = await read();
    const found = newestIn(view) !== tap.newestBefore;
    if (found || lastLook) {
      inDoubt = null;
      if (found) await reveal(tap, view.history.records[0], true);
      else say('', 'Your history shows no new prize. You can try again.');
      show(view);
      return;
    }
    await sleep(1000);
  }
}

async function reveal({ action }, win, recovered) {
  await (action === 'spin' ? landOn(win.prizeId) : openChest());
  sayWin(win, recovered);
  // The dispatcher credits the wallet a moment after the win.
  [700, 2500].forEach((ms) => setTimeout(readWallet, ms));
}

async function check() {
  if (inDoubt) return recover();
  show(await read());
  say('', shown.status.chestOpened ? 'Welcome back.' : 'Open the chest for a head start. It costs no spin.');
}

async function exclusively(action) {
  if (busy) return;
  const hadFocus = document.activeElement === button;
  busy = button.disabled = true;
  taps++;
  try {
    await action();
  } catch (error) {
    shown = null;
    const reason = error instanceof ApiError ? `${error.message}.` : 'The server cannot be reached.';
    // A win that has been announced stays on the screen.
    const headline = byId('message').querySelector('strong')?.textContent ?? '';
    say(headline, inDoubt ? `${reason} Your last tap may have counted.` : reason);
  } finally {
    busy = false;
    showButton();
    if (hadFocus && document.activeElement === document.body) button.focus({ preventScroll: true });
  }
}

/** Picks up grants, a pause and the daily reset. */
async function refresh() {
  if (busy || !shown || document.hidden) return;
  const tapsBefore = taps;
  const view = await read().catch(() => null);
  if (view && taps === tapsBefore) {
    show(view);
    showButton();
  }
}

async function showOlder() {
  const cursor = olderCursor;
  const page = await api(`lucky-reward/records?limit=20&cursor=${encodeURIComponent(cursor)}`).catch(() => null);
  if (!page) return say('', 'Older prizes could not be loaded.');
  if (cursor !== olderCursor) return;
  showHistory(page, { append: true });
  olderCursor = page.nextCursor;
}

// Without the animation a reply can come between the two clicks of a double click, so the second one is dropped.
button.addEventListener('click', (event) => event.detail < 2 && exclusively(nextStep()[1]));
byId('older').addEventListener('click', showOlder);
byId('player').value = player;
byId('player-form').addEventListener('submit', (event) => {
  event.preventDefault();
  location.search = new URLSearchParams({ player: byId('player').value });
});
document.addEventListener('visibilitychange', refresh);
setInterval(refresh, REFRESH_MS);
exclusively(check);
