// One WebSocket at a time: it pairs each line with its reply, notices silence, and connects again.

import { redraw, state } from "./state.js";

const WARN_AFTER_MS = 2500;
const GIVE_UP_AFTER_MS = 9000;
const PING_AFTER_MS = 5000;
const LONGEST_RETRY_MS = 8000;

/** @type {WebSocket | undefined} */
let socket;
/** @type {{sentAt: number, resolve: (reply: Reply) => void}[]} */
let unanswered = [];
let heardAt = 0;
let retryMs = 250;
let handlers = { opened: () => {}, heard: (/** @type {Message} */ _) => {}, strayed: () => {} };

/** @param {typeof handlers} given `strayed` is for a line that is not JSON. */
export function start(given) {
  handlers = given;
  setInterval(checkForSilence, 500);
  connect();
}

export function connect() {
  const address = new URL("ws", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  heardAt = Date.now();
  state.link = state.name ? "lost" : "connecting";
  socket.onopen = handlers.opened;
  socket.onclose = close;
  socket.onmessage = ({ data }) => receive(String(data));
  redraw();
}

/**
 * With no connection, the reply is an error that has no code.
 * @param {string} line @returns {Promise<Reply>}
 */
export function request(line) {
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve({ type: "error" });
  socket.send(line);
  return new Promise((resolve) => unanswered.push({ sentAt: Date.now(), resolve }));
}

/** @param {string} line */
function receive(line) {
  heardAt = Date.now();
  if (state.link === "silent") state.link = "open";
  if (!line.startsWith("{")) return handlers.strayed();
  /** @type {Message} */
  const message = JSON.parse(line);
  if (message.type === "ok" || message.type === "error") unanswered.shift()?.resolve(message);
  if (message.type === "bye" && !["restart", "shutdown"].includes(message.reason)) {
    state.link = "ended";
    state.linkText = message.text ?? "";
  }
  handlers.heard(message);
  redraw();
}

/** A browser may take minutes to learn that a connection has died. */
function checkForSilence() {
  if (!socket) return;
  const isOpen = socket.readyState === WebSocket.OPEN;
  const silence = Date.now() - Math.max(heardAt, unanswered[0]?.sentAt ?? 0);
  if (isOpen && unanswered.length === 0) {
    if (silence > PING_AFTER_MS) request("ping");
  } else if (silence > GIVE_UP_AFTER_MS) {
    close();
  } else if (silence > WARN_AFTER_MS && state.link === "open") {
    state.link = "silent";
    redraw();
  }
}

export function close() {
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  socket = undefined;
  for (const { resolve } of unanswered) resolve({ type: "error" });
  unanswered = [];
  redraw();
  if (state.link === "ended") return;
  state.link = "lost";
  explainRefusal();
  // Spread out, so that a restarted server is not met by everyone at once.
  setTimeout(connect, retryMs * (1 + Math.random()));
  retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
}

export function markOpen() {
  [state.link, state.linkText, retryMs] = ["open", "", 250];
  redraw();
}

/** A WebSocket that is refused does not say why, but the page's own address does. */
async function explainRefusal() {
  const reply = await fetch(location.pathname).catch(() => null);
  const text = reply?.status === 503 ? await reply.text() : "";
  if (state.link === "lost") state.linkText = text;
  redraw();
}
