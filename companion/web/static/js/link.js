// The link to the companion: a socket, or a long poll where sockets fail. An action is never kept for later, since a
// late buzz would be a wrong one.

import { notify, state, update } from "./store.js";

// Milliseconds.
const SILENCE = 12000; // the companion sends something every five seconds
const FIRST_EVENT = 2000; // Safari can leave a socket hanging, with no error
const RETRY = 1000;
const STALE_ACTION = 3000;
const SLOWEST_REFUSAL = 6000;
const LOST = "The companion cannot be reached just now.";

/** @typedef {{event: string} & Record<string, any>} LinkEvent */

/** @type {(event: any) => void} */
let listener = () => {};
/** @type {WebSocket | null} */
let socket = null;
let attempt = new AbortController();
let timer = 0;
let heardAt = 0;
let mayUseSocket = true;
let lastAct = { action: "", at: 0 };
let posted = Promise.resolve();

/** @param {(event: any) => void} onEvent */
export function connect(onEvent, { sockets = true } = {}) {
  listener = onEvent;
  mayUseSocket = sockets;
  reconnect();
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && (state.link !== "open" || Date.now() - heardAt > SILENCE / 2)) reconnect();
  });
}

/** Also for when the companion has just set a cookie, which an open socket would not show it. */
export function reconnect() {
  drop();
  if (!mayUseSocket) return void poll();
  try {
    socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}/api/socket`);
  } catch {
    return void poll();
  }
  socket.onclose = poll;
  timer = setTimeout(giveUpSockets, FIRST_EVENT);
  socket.onmessage = ({ data, target }) => {
    /** @type {WebSocket} */ (target).onclose = lost;
    heard(JSON.parse(data));
  };
}

/** One that hangs will hang again, each time that the phone wakes. */
function giveUpSockets() {
  mayUseSocket = false;
  if (state.link === "open") update({ link: "lost" });
  poll();
}

function drop() {
  clearTimeout(timer);
  attempt.abort();
  attempt = new AbortController();
  if (socket) socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = null;
}

async function poll() {
  drop();
  const { signal } = attempt;
  timer = setTimeout(lost, SILENCE);
  try {
    for (let after = ""; !signal.aborted; ) {
      const response = await fetch(`/api/events${after}`, { signal });
      if ([401, 403].includes(response.status)) return location.reload(); // the page that comes says why
      const reply = await response.json();
      if (signal.aborted) return;
      for (const event of response.ok ? reply.events : [{ event: "error", ...reply }]) heard(event);
      if (!response.ok) return lost();
      after = `?after=${reply.last}`;
    }
  } catch {
    if (!signal.aborted) lost();
  }
}

/** @param {LinkEvent} event */
function heard(event) {
  clearTimeout(timer);
  timer = setTimeout(() => (socket && !document.hidden ? giveUpSockets() : lost()), SILENCE);
  heardAt = Date.now();
  const ours = event.action === lastAct.action && heardAt - lastAct.at < SLOWEST_REFUSAL;
  if (event.event === "error" && event.problem === "full") update({ link: "full", refusal: event.message });
  else if (event.event === "error") notify(event.message);
  else if (event.event !== "refused" || ours) listener(event);
}

function lost() {
  drop();
  update({ link: state.link === "full" ? "full" : "lost" });
  timer = setTimeout(reconnect, RETRY);
}

/**
 * @param {string} action
 * @param {object} [fields]
 */
export function act(action, fields = {}) {
  if (state.link !== "open" || socket?.readyState === WebSocket.CLOSING) return notify(LOST);
  const [message, at] = [{ action, moment: state.view?.moment, ...fields }, Date.now()];
  if (action !== "busy") lastAct = { action, at };
  if (socket?.readyState === WebSocket.OPEN) return socket.send(JSON.stringify(message));
  // One at a time, so that the steps of a working arrive in order.
  posted = posted.then(async () => {
    const left = at + STALE_ACTION - Date.now();
    const reply = left > 0 && (await request("/api/action", message, { within: left }));
    if (!reply || reply.problem) notify(reply ? reply.message : LOST);
  });
}

/**
 * Gives the reply, or else the refusal, which has a `problem` and a `message`, and `refused`.
 * @param {string} path
 * @param {unknown} [body]
 * @param {{method?: string, within?: number}} [options] `within` is in milliseconds.
 * @returns {Promise<any>}
 */
export async function request(path, body, { method = body === undefined ? "GET" : "POST", within } = {}) {
  const limit = new AbortController();
  const timeout = within && setTimeout(() => limit.abort(), within);
  try {
    const sent = body instanceof Blob ? body : JSON.stringify(body);
    const response = await fetch(path, { method, body: sent, signal: limit.signal });
    const reply = await response.json();
    return response.ok ? reply : { ...reply, refused: true };
  } catch {
    return { problem: "lost", message: LOST, refused: true };
  } finally {
    clearTimeout(timeout);
  }
}

/**
 * Gives the reply, or shows why there is none and gives null.
 * @param {string} path
 * @param {unknown} [body]
 * @param {string} [method]
 * @returns {Promise<any>}
 */
export async function ask(path, body, method) {
  const reply = await request(path, body, { method });
  if (reply.refused) notify(reply.message);
  return reply.refused ? null : reply;
}
