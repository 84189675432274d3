// What the operator's buttons do.
import { ApiError, byId, element, request } from './page.js';
import { showBooks, showCampaign, showParked, showRates, showTimeline } from './reports.js';

/** The rates and the books read the whole campaign. */
const TIMEOUT_MS = 120000;
const OUTCOMES = {
  APPLIED: 'The spins were granted.',
  REPLAYED: 'This key was granted before, so nothing was added.',
  REVOKED: 'This key has been revoked, so nothing was added.',
};

/** Kept in memory alone, so a reload signs out. */
let token = '';
let paused = false;
/** The player who was looked up. The uid stays a string, since a JavaScript number would round it. */
let timeline = null;
let noticeTimer;

const api = (path, body) => request(`/api/operator/${path}`, { Authorization: `Bearer ${token}` }, body, TIMEOUT_MS);

function notify(text, style = 'good') {
  clearTimeout(noticeTimer);
  byId('notice').textContent = text;
  byId('notice').className = `notice ${style}`;
  if (style === 'good') noticeTimer = setTimeout(() => byId('notice').replaceChildren(), 8000);
}

/** Runs the action for the button, or for its form, with the button disabled meanwhile. */
function on(button, action) {
  const submits = button.form && button.type === 'submit';
  (submits ? button.form : button).addEventListener(submits ? 'submit' : 'click', async (event) => {
    event.preventDefault();
    const hadFocus = document.activeElement === button;
    button.disabled = true;
    notify('');
    try {
      await action();
    } catch (error) {
      notify(error instanceof ApiError ? `${error.message}.` : 'No reply came. It is safe to try again.', 'bad');
    } finally {
      button.disabled = false;
      if (hadFocus && document.activeElement === document.body) button.focus({ preventScroll: true });
    }
  });
  return button;
}

async function readCampaign() {
  const [campaign, { payouts }] = await Promise.all([api('campaign'), api('payouts/parked?limit=50')]);
  paused = campaign.state === 'PAUSED';
  showCampaign(campaign);
  showParked(payouts, ({ key }) => on(element('button', {}, 'Redrive'), () => redrive('redrive', { key })));
}

async function readAll() {
  await Promise.all([readCampaign(), api('rates').then(showRates), timeline && lookUp(timeline.uid)]);
}

async function redrive(path, body) {
  const { redriven } = await api(`payouts/${path}`, body);
  notify(`Payouts sent again: ${redriven}.`);
  await readCampaign();
}

async function lookUp(uid) {
  timeline = { uid, ...(await api(`players/${encodeURIComponent(uid)}/timeline`)) };
  showTimeline(timeline);
}

/** Acts on the player on show, who must also be the one in the field, lest spins go to the wrong one. */
async function adjust(path, fields, describe) {
  const { uid } = timeline;
  if (byId('uid').value !== uid) return notify('Look this player up first.', 'bad');
  notify(describe(await api(path, { uid, key: byId('key').value, ...fields })));
  await lookUp(uid);
}

on(byId('enter'), async () => {
  token = byId('token').value.trim();
  await readAll();
  byId('token').value = '';
  byId('sign-in').hidden = true;
  byId('desk').hidden = byId('tools').hidden = false;
});
on(byId('sign-out'), () => location.reload());
on(byId('refresh'), readAll);
on(byId('pause'), async () => {
  await api(paused ? 'resume' : 'pause', {});
  await readCampaign();
});
on(byId('redrive-all'), () => redrive('redrive-all', {}));
on(byId('reconcile'), async () => showBooks(await api('reconciliation')));
on(byId('find'), () => lookUp(byId('uid').value));
on(byId('older'), async () => {
  const shown = timeline;
  const older = await api(`players/${encodeURIComponent(shown.uid)}/timeline?before=${shown.nextBefore}`);
  if (shown !== timeline) return;
  timeline = { ...shown, ...older, entries: [...shown.entries, ...older.entries] };
  showTimeline(timeline);
});
on(byId('grant'), () =>
  adjust('grants', { spins: byId('count').valueAsNumber, reason: byId('reason').value }, ({ outcome }) => OUTCOMES[outcome]));
on(byId('revoke'), () => byId('key').reportValidity() &&
  adjust('revocations', {}, ({ takenBack, shortfall }) => `Spins taken back: ${takenBack}. Already spent: ${shortfall}.`));
