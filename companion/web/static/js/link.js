// The socket and the routes. An action is never kept for later: a late buzz would be a wrong one.

import { notify, state, update } from "./store.js";

const SILENCE = 12000; // milliseconds; the companion sends something every five seconds
const RETRY = 1000;
const LOST = "The companion cannot be reached just now.";

let socket, timer, heardAt, listener;
let lastAct = { action: null, at: 0 };

export function connect(onEvent) {
  listener = onEvent;
  open();
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && (state.link !== "open" || Date.now() - heardAt > SILENCE / 2)) open();
  });
}

function open() {
  drop();
  socket = new WebSocket(`ws://${location.host}/api/socket`);
  socket.onmessage = ({ data }) => heard(JSON.parse(data));
  socket.onclose = lost;
  timer = setTimeout(lost, SILENCE);
}

function drop() {
  clearTimeout(timer);
  if (socket) socket.onmessage = socket.onclose = null;
  socket?.close();
}

function heard(event) {
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE);
  heardAt = Date.now();
  const ours = event.action === lastAct.action && heardAt - lastAct.at < 3000;
  if (event.event === "error" && event.problem === "full") update({ link: "full", refusal: event.message });
  else if (event.event === "error" || (event.event === "refused" && ours)) notify(event.message);
  else listener(event);
}

function lost() {
  drop();
  update({ link: state.link === "full" ? "full" : "lost" });
  timer = setTimeout(open, RETRY);
  // A socket is not told why it was refused. A phone that has been forgotten goes back to the join form.
  if (state.view?.house.lan ?? true)
    fetch("/api/view").then(
      ({ status }) => status === 401 && location.reload(),
      () => {},
    );
}

export function act(action, fields = {}) {
  if (socket.readyState !== WebSocket.OPEN) return notify(LOST);
  if (action !== "busy") lastAct = { action, at: Date.now() };
  socket.send(JSON.stringify({ action, ...fields }));
}

/** Gives the reply, or shows why there is none and gives null. */
export async function ask(path, body, method = body === undefined ? "GET" : "POST") {
  try {
    const response = await fetch(path, { method, body: body instanceof Blob ? body : JSON.stringify(body) });
    const reply = await response.json();
    if (response.ok) return reply;
    notify(reply.message);
  } catch {
    notify(LOST);
  }
  return null;
}
