// How the page reads and acts. A panel shows only its latest read, and every read and result carries its time.
import { ApiError, byId, element } from '../page.js';
import { moment } from './format.js';

/** The fairness report and the books read the whole campaign. */
const TIMEOUT_MS = 120000;

/** Kept in memory alone, so a reload signs out. */
let token = '';
let operator = '';
export const signIn = (secret, name) => { [token, operator] = [secret, name]; };

/** The query of a change that the campaign's history records under the operator's name. */
export const signed = (query = {}) => new URLSearchParams({ ...query, by: operator });

/** Sends a GET, or a POST if there is a body, and resolves with the successful response. */
export async function send(path, body) {
  // An older release could store such an id. The browser would drop it from the path, and reach another campaign.
  if (/\/\.\.?(\/|$)/.test(path)) throw new Refusal('An id of dots cannot stand in an address, so this page cannot manage it');
  const response = await fetch(`/api/operator/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { Authorization: `Bearer ${token}` },
    body: body instanceof FormData ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.ok) throw new ApiError(response.status, await response.json());
  return response;
}

export const api = async (path, body) => (await send(path, body)).json();

const MAX_MEGABYTES = 16;

/** The files that are chosen in a field. It copies the bytes, so that a file that is saved again is not sent unseen. */
export async function chosenFiles(id) {
  const files = [...byId(id).files];
  // Each part of the request also has a header.
  if (files.reduce((sum, { size }) => sum + size + 1024, 0) > MAX_MEGABYTES * 2 ** 20) {
    throw new Refusal(`The files are over ${MAX_MEGABYTES} MB together`);
  }
  const body = new FormData();
  for (const file of files) {
    const bytes = await file.arrayBuffer().catch(() => {
      byId(id).value = '';
      throw new Refusal(`${file.name} has changed since you chose it. Choose the files again`);
    });
    body.append('files', new Blob([bytes]), file.name);
  }
  return body;
}

/** What the page itself finds wrong, before it changes anything. */
export class Refusal extends Error {}

function explain(error, otherwise) {
  if (error.code === 'OUTCOME_UNKNOWN') return 'It may have gone through. It is safe to try again.';
  return error instanceof ApiError || error instanceof Refusal ? `${error.message}.` : otherwise;
}

const stamp = (verb) => element('small', { class: 'stamp' }, verb, moment(Date.now()));

/** A part of the page that one read fills. A failure stays within it, and a reply that comes late is dropped. */
export function panel(id, render) {
  const node = byId(id);
  let latest = 0;
  return {
    /** Resolves with the reply if that is now on show. */
    async load(read) {
      const turn = ++latest;
      node.setAttribute('aria-busy', 'true');
      const { reply, error } = await read.then((reply) => ({ reply }), (error) => ({ error }));
      if (turn !== latest) return undefined;
      const focused = node.contains(document.activeElement) && document.activeElement.id;
      node.removeAttribute('aria-busy');
      node.replaceChildren(
        ...(error ? [element('p', { class: 'bad failure' }, `This could not be read. ${explain(error, 'No reply came.')}`)] : render(reply)),
        stamp(error ? 'Tried ' : 'As of '));
      if (focused) byId(focused)?.focus({ preventScroll: true });
      return reply;
    },
    clear() {
      latest++;
      node.removeAttribute('aria-busy');
      node.replaceChildren();
    },
  };
}

/** Shows the result of an action, in place of the last. With no text it clears that. */
export function notify(text, style = 'good') {
  byId('notice').className = style;
  byId('notice').replaceChildren(...(text ? [text, stamp('')] : []));
}

/** The second click of a double click would land on whatever the first has brought up. */
const isRepeat = (event) => event.detail > 1;

/** Runs the action for the button, or for its form, one at a time. The action resolves with its result in words. */
export function on(button, action) {
  const submits = button.form && button.type === 'submit';
  button.addEventListener('click', (event) => isRepeat(event) && event.preventDefault());
  (submits ? button.form : button).addEventListener(submits ? 'submit' : 'click', async (event) => {
    event.preventDefault();
    if (isRepeat(event) || button.ariaDisabled) return;
    button.ariaDisabled = 'true';
    notify('');
    try {
      const result = await action();
      if (result) notify(result);
    } catch (error) {
      notify(explain(error, 'No reply came, so it may or may not be done. It is safe to try again.'), 'bad');
    } finally {
      button.ariaDisabled = null;
    }
  });
  return button;
}

export const actionButton = (label, attributes, action) => on(element('button', attributes, label), action);

/** Asks before an act that cannot be undone, and resolves with the answer. */
export function confirm(question, verb) {
  const dialog = byId('confirm');
  if (dialog.open) return Promise.resolve(false);
  byId('question').textContent = question;
  byId('yes').textContent = verb;
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener('close', () => resolve(dialog.returnValue === 'yes'), { once: true }));
}

for (const answer of ['yes', 'no']) {
  byId(answer).addEventListener('click', (event) => isRepeat(event) || byId('confirm').close(answer));
}
byId('dismiss').addEventListener('click', () => notify(''));
