// What the server's messages do to the state. House bots move at once, so their moves are let in at a pace that people can follow.

import { go, memory, note, redraw, settle, state, toast } from "./state.js";
import { gist } from "./widgets.js";
import { say } from "./words.js";

/** @import { Table } from "./state.js" */

const BOT_MOVE_MS = 850;
const REVEAL_MS = 3500;
/** With so many waiting, as when bots play on alone, the pace is five times quicker. */
const BACKLOG = 80;
const EVENTS_KEPT = 40;
/** The drawing says these better than their words do. */
const DRAWN = new Set([
  "state",
  "round",
  "reveal",
  "turnNumber",
  "left",
  "drawEne",
  "dealt",
  "kept",
  "started",
  "waiting",
  "opened",
  "starting",
  "intermission",
  "firstAttack",
  "still_playing",
]);

/** @type {{message: Message, arrivedAt: number}[]} */
let queue = [];
let nextEventAt = 0;
let nextRoundAt = 0;
let timer = 0;

/** @param {Message} message */
export function receive(message) {
  if (["chat", "invitation", "announcement"].includes(message.type)) return apply(message, Date.now());
  queue.push({ message, arrivedAt: Date.now() });
  letIn();
}

/** For when the player wants to be elsewhere. */
export function hurry() {
  for (const { message, arrivedAt } of queue.splice(0)) apply(message, arrivedAt);
  nextEventAt = nextRoundAt = 0;
  redraw();
}

export function forgetTable() {
  queue = [];
  state.table = state.entry = null;
}

function letIn() {
  clearTimeout(timer);
  while (queue.length > 0) {
    const { message, arrivedAt } = queue[0];
    const dueAt = message.type !== "event" ? 0 : message.event === "round" ? nextRoundAt : nextEventAt;
    if (dueAt > Date.now()) {
      timer = setTimeout(letIn, dueAt - Date.now());
      break;
    }
    queue.shift();
    apply(message, arrivedAt);
  }
  redraw();
}

/** @param {number} milliseconds */
function after(milliseconds) {
  return Date.now() + milliseconds / (queue.length > BACKLOG ? 5 : 1);
}

/** @param {Message} message @param {number} arrivedAt */
function apply(message, arrivedAt) {
  const table = state.table;
  /** @param {number | null | undefined} seconds */
  const deadline = (seconds) => (typeof seconds === "number" ? arrivedAt + 1000 * seconds : null);
  switch (message.type) {
    case "room":
      return enter(message);
    case "event":
      if (table && message.event === "starting") table.deadline = deadline(message.seconds);
      return happen(message, table);
    case "view":
      if (!table) return;
      Object.assign(table, {
        view: message.view,
        deciding: message.deciding,
        deadline: deadline(message.seconds),
      });
      if (message.prompt === null) table.prompt = null;
      keepReveal(table);
      nextEventAt = table.room.seats[message.deciding ?? -1]?.level ? after(BOT_MOVE_MS) : 0;
      return;
    case "prompt":
      if (table) Object.assign(table, { prompt: message, view: message.view, hasMoved: false, picked: {} });
      return settle();
    case "over":
      note(message.text);
      // Someone who was away at the end is told of it with no table to draw.
      if (!table?.view) return toast(message.text?.split("\n")[0]);
      state.ending = { table: { ...table, prompt: null, deciding: null, deadline: null }, over: message };
      return settle();
    case "left":
      state.table = null;
      if (message.reason === "left") state.ending = null;
      else if (!state.ending) toast(message.text?.split(/(?<=[.。])\s?/)[0]);
      return settle();
    case "tournament":
      if (state.entry?.tournament !== message.tournament || message.state === "finished")
        go(`tournament=${message.tournament}`);
      if (
        state.entry &&
        message.round > state.entry.round &&
        table &&
        !table.room.tournament &&
        table.room.state === "playing"
      )
        toast(say("roundHasBegun", message.round));
      state.entry =
        message.state === "finished" ? null : { ...message, nextRoundAt: deadline(message.seconds) };
      return;
    case "chat":
      note(message.text, message.to ? `${message.from} → ${message.to}` : message.from);
      if (state.isDrawerOpen || message.from === state.name) return;
      state.unreadChat += 1;
      if (message.scope !== "lobby") toast(`‹${message.from}› ${message.text}`);
      return;
    case "invitation":
      state.invitation = message;
      return settle();
    case "announcement":
      note(message.text);
      return toast(message.text);
  }
}

/** A reveal is told only once, and should outlast a reload. @param {Table} table */
function keepReveal(table) {
  const { between_rounds: isOver, round } = /** @type {{between_rounds?: boolean, round?: number}} */ (
    table.view
  );
  if (!isOver) return;
  const name = `${table.room.commitment} ${round}`;
  const kept = JSON.parse(memory.get("reveal") ?? "{}");
  if (table.events.some(({ event }) => event === "reveal"))
    memory.set("reveal", JSON.stringify({ name, events: table.events }));
  else if (kept.name === name) table.events = kept.events;
}

/** @param {Room} room */
function enter(room) {
  const old = state.table;
  if (old?.room.room === room.room && old.room.state === room.state) {
    if (old.room.seats.length !== room.seats.length) settle();
    old.room = room;
    if (room.state === "waiting" && room.seats.some((seat) => seat.away)) old.deadline = null;
    return;
  }
  state.table = {
    room,
    view: null,
    deciding: null,
    deadline: null,
    prompt: null,
    hasMoved: false,
    events: [],
    news: [],
    picked: {},
  };
  if (room.state === "playing" || old?.room.room !== room.room) {
    state.ending = state.question = state.invitation = null;
    if (state.entry && !room.tournament && room.you.length > 0) toast(say("mayMissRound"));
    go(room.tournament ? `tournament=${room.tournament}` : "");
  }
  settle();
}

/** @param {Happening} event @param {Table | null} table */
function happen(event, table) {
  note(event.text);
  if (event.event === "rated" && state.ending) state.ending.rated = event;
  if (event.event === "withdrew" && event.name === state.name) state.entry = null;
  if (event.event === "reveal") nextRoundAt = after(REVEAL_MS);
  if (["nudged", "start_asked", "closing", "knocked_out"].includes(event.event)) toast(event.text);
  if (!table) return;
  if (["held", "changed", "departed"].includes(event.event) && table.room.state === "waiting")
    table.deadline = null;
  table.events = event.event === "round" ? [] : [...table.events.slice(-EVENTS_KEPT), event];
  if (event.event === "round") table.news = [];
  const line = gist(event.text);
  if (line && !DRAWN.has(event.event)) table.news = [...table.news.slice(-1), line];
}
