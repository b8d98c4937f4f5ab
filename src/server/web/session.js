// What the page says to the server: who it is, and what its player does.

import { close, markOpen, request, start } from "./connection.js";
import { forgetTable, hurry, receive } from "./inbox.js";
import { ask, go, memory, note, redraw, state, toast } from "./state.js";
import { say } from "./words.js";

const REFRESH_MS = 4000;

/** @type {Map<string, {reply: Reply | null, askedAt: number}>} */
const answers = new Map();
let speaksJson = false;
/** The connection was lost in the middle of the player's game. */
let wasPlaying = false;

export function begin() {
  // Someone who types `text` has left the mode that the page reads.
  start({ opened: introduce, heard: receive, strayed: () => speaksJson && close() });
  addEventListener("hashchange", () => {
    answers.clear();
    followLink();
  });
}

async function introduce() {
  speaksJson = false;
  const hello = await request("json text=on views=on");
  if (hello.type !== "ok") return;
  speaksJson = true;
  const token = memory.get("token");
  await request(state.lang);
  await loadGames();
  wasPlaying ||= isPlaying();
  forgetTable();
  const resumed = token ? await request(`resume ${token}`) : null;
  // Only a token that the server does not know is given up.
  if (resumed?.type === "error" && resumed.code !== "bad_argument" && resumed.code !== "not_allowed")
    return close();
  adopt(resumed?.type === "ok" ? resumed : hello);
  markOpen();
  followLink();
  if (wasPlaying && resumed?.type === "ok") await tellOfMissedEnding();
  wasPlaying = false;
}

function isPlaying() {
  return state.table?.room.state === "playing" && state.table.room.you.length > 0;
}

/** A result that was sent down a dead connection is not sent again. */
async function tellOfMissedEnding() {
  const past = /** @type {Reply & Partial<PastGames>} */ (await request("history"));
  const last = past.games?.[0];
  if (isPlaying() || !last) return;
  ask({
    title: say("endedMeanwhile"),
    text: last.winner === null ? say("noWinner") : say("winner", last.seats[last.winner].name),
    yes: say("replay"),
    answer: () => go(`replay=${last.id}`),
  });
}

/** @param {Reply} reply */
function adopt(reply) {
  if (reply.token) memory.set("token", reply.token);
  if (reply.name) state.name = reply.name;
  answers.clear();
}

async function loadGames() {
  const menu = /** @type {Reply & {games?: string[]}} */ (await request("bar"));
  const replies = await Promise.all((menu.games ?? []).map((game) => request(`rules ${game}`)));
  for (const { about } of /** @type {(Reply & {about?: About})[]} */ (replies)) {
    if (about) state.games[about.game] = about;
  }
  redraw();
}

/**
 * Sends a line for the player, and shows any refusal but those that are `expected`.
 * @param {string} line @param {string[]} [expected] @returns {Promise<Reply>}
 */
export async function send(line, expected = []) {
  const reply = await request(line);
  if (reply.type === "error" && !expected.includes(reply.code ?? "")) toast(reply.text ?? say("notSent"));
  if (reply.type === "ok") await takeIn(reply);
  redraw();
  return reply;
}

/** A typed line can change who the player is, or their language, as a button can. @param {Reply} reply */
async function takeIn(reply) {
  for (const answer of answers.values()) answer.askedAt = 0;
  if (reply.token) {
    adopt(reply);
    state.toast = null;
    // An account has a language of its own.
    await request(state.lang);
  }
  if (reply.lang && reply.lang !== state.lang) await speak(reply.lang);
  if (reply.name && !reply.token) state.name = (await request("stats")).name ?? state.name;
}

/** It holds even if the server cannot be told until the next connection. @param {Lang} lang */
export async function speak(lang) {
  state.lang = lang;
  memory.set("lang", lang);
  if (state.table) state.table.news = [];
  redraw();
  await request(lang);
  await loadGames();
  for (const answer of answers.values()) answer.askedAt = 0;
  // This has the prompt sent again, with its labels in the new language.
  if (Object.keys(state.table?.prompt?.labels ?? {}).length > 0)
    await request(`resume ${memory.get("token")}`);
}

/** @param {string} line */
export async function sendTyped(line) {
  const reply = await send(line);
  note(reply.text);
  if ("protocol" in reply) close();
}

/**
 * The server's latest answer to a line that only asks, for a screen that is being drawn. Null until there is one.
 * @template T @param {string} line @param {boolean} [keepsChanging] @returns {(Reply & T) | null}
 */
export function lookUp(line, keepsChanging = false) {
  const known = answers.get(line) ?? { reply: null, askedAt: 0 };
  const isStale =
    known.askedAt === 0 || (keepsChanging && !document.hidden && Date.now() - known.askedAt > REFRESH_MS);
  if (isStale && state.link === "open") {
    known.askedAt = Date.now();
    answers.set(line, known);
    request(line).then((reply) => {
      if (reply.type === "ok" || reply.code) known.reply = reply;
      redraw();
    });
  }
  return /** @type {(Reply & T) | null} */ (known.reply);
}

/** The prompt's id keeps a second tap from answering the next one. @param {string} move */
export async function play(move) {
  const table = state.table;
  if (!table?.prompt || table.hasMoved) return;
  const { id } = table.prompt;
  table.hasMoved = true;
  redraw();
  const reply = await send(`@${id} ${move}`, ["stale_prompt"]);
  if (reply.type === "error" && table.prompt?.id === id) table.hasMoved = false;
}

/**
 * Asks for the password if one is needed, and again if it is wrong.
 * @param {string} line @param {string[]} [expected] @param {(refusal: Reply) => void} [otherwise]
 */
export async function sendWithPassword(line, expected = [], otherwise = () => {}, password = "") {
  const reply = await send(password ? `${line} password=${password}` : line, ["wrong_password", ...expected]);
  if (reply.code === "wrong_password") {
    const text = password ? say("wrongPassword") : undefined;
    ask({
      title: say("locked"),
      text,
      yes: say("goIn"),
      asksPassword: true,
      answer: (typed) => sendWithPassword(line, expected, otherwise, typed),
    });
  } else if (expected.includes(reply.code ?? "")) {
    otherwise({ ...reply, text: password });
  }
}

/** Sits down if there is a seat, and watches if not. @param {number} room */
export function visit(room) {
  if (state.table?.room.room === room) return;
  if (isPlaying())
    return ask({
      title: say("leaveFor", room),
      text: say("leavingForfeits"),
      yes: say("leave"),
      answer: () => leave().then(() => visit(room)),
    });
  sendWithPassword(`join ${room}`, ["room_full", "not_allowed"], ({ text }) =>
    sendWithPassword(`watch ${room}`, [], undefined, text),
  );
}

export async function leave() {
  const room = state.table?.room.room;
  hurry();
  await send("leave");
  await request("ping");
  hurry();
  // In Richman's shop and houses, the first only leaves those.
  if (room && state.table?.room.room === room) await send("leave");
  hurry();
}

function followLink() {
  const room = /^#join=(\d+)$/.exec(location.hash)?.[1];
  if (!room || state.link !== "open") return;
  history.replaceState(null, "", location.pathname);
  // The reply to this follows the table that a `resume` has brought back.
  request("ping").then(() => visit(Number(room)));
}
