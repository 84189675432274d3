// What both pages need: requests, elements and figures.

const TIMEOUT_MS = 8000;

/** A reply of the form {code, message}. Any other error means that no usable reply came. */
export class ApiError extends Error {
  constructor(status, { code, message }) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** Sends a GET, or a POST if there is a body, exactly once. */
export async function request(path, headers, body, timeoutMs = TIMEOUT_MS) {
  const response = await fetch(path, {
    method: body ? 'POST' : 'GET',
    headers: body ? { ...headers, 'Content-Type': 'application/json' } : headers,
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(timeoutMs),
  });
  const reply = await response.json();
  if (!response.ok) throw new ApiError(response.status, reply);
  return reply;
}

export const byId = (id) => document.getElementById(id);

/** Strings become text nodes, so nothing that the server sends is ever parsed as markup. */
export function fill(node, attributes, ...children) {
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.append(...children);
  return node;
}

export const element = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, ...children);

export const number = (value) => value.toLocaleString('en');

export const percent = (share, minimumFractionDigits, maximumFractionDigits = minimumFractionDigits) =>
  share.toLocaleString('en', { style: 'percent', minimumFractionDigits, maximumFractionDigits });

export const time = (instant) =>
  element('time', { datetime: instant }, new Date(instant).toLocaleString('en', {
    month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', hourCycle: 'h23',
  }));

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
