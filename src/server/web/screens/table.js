// A game in progress, and its result.

import { icon } from "../art.js";
import { request } from "../connection.js";
import { h } from "../dom.js";
import { drawGame } from "../games/scene.js";
import { hurry } from "../inbox.js";
import { leave, play, send } from "../session.js";
import { ask, go, settle, state, toast } from "../state.js";
import { button, gist, link, secondsUntil, spell, titleOf } from "../widgets.js";
import { say } from "../words.js";

/** @import { Ending, Table } from "../state.js" */

/** @param {Table} table */
export function playing(table) {
  const { room, prompt, deciding, deadline } = table;
  const { board, controls, isOut } = draw(table);
  const isSeated = room.you.length > 0;
  const waitsFor =
    deciding === null ? say("betweenRounds") : say("waitingFor", room.seats[deciding]?.name ?? "");
  const asked = deciding === null ? waitsFor : say("yourTurn");
  const status = !prompt ? waitsFor : table.hasMoved ? say("sending") : asked;
  const clock =
    deadline &&
    h(
      `span.clock${secondsUntil(deadline) <= 10 ? ".late" : ""}`,
      { role: "timer", "aria-live": "off" },
      say("seconds", secondsUntil(deadline)),
    );
  return [
    toolbar(table, isSeated && !isOut),
    board,
    h(
      `div.controls${prompt ? ".mine" : ""}`,
      { tabindex: -1 },
      news(table),
      h("p.status", {}, h("span", { role: "status" }, status), clock),
      prompt?.legal[0] === "continue"
        ? button(".primary", say("nextRound"), !table.hasMoved && (() => play("continue")))
        : controls,
      aside(table, Boolean(isOut)),
    ),
  ];
}

/** @param {Table} table */
function draw(table) {
  const { room, prompt } = table;
  const about = state.games[room.game];
  if (!table.view || !about) return { board: h("div.board", {}), controls: null, isOut: false };
  const pick = (/** @type {Table["picked"]} */ more) => Object.assign(table.picked, more);
  const legal = prompt?.legal ?? [];
  const move = (/** @type {string | undefined} */ line) =>
    Boolean(line && legal.includes(line) && !table.hasMoved) && (() => play(line ?? ""));
  return drawGame({
    ...table,
    about,
    seats: room.seats,
    you: room.you,
    own: [],
    legal,
    labels: prompt?.labels ?? {},
    pick,
    move,
  });
}

/** @param {Table} table */
export function news({ news: lines }) {
  return h(
    "div.news",
    {},
    lines.map((line) => h("p", {}, line)),
  );
}

/** @param {Table} table @param {boolean} wouldForfeit */
function toolbar({ room, prompt, deciding }, wouldForfeit) {
  const mayHint = wouldForfeit && !room.rated && !room.tournament;
  const hint = () => send("hint").then((reply) => toast(reply.text));
  const confirm = () =>
    ask({ title: say("reallyLeave"), text: say("leavingForfeits"), yes: say("leave"), answer: leave });
  return h(
    "div.toolbar",
    {},
    h("h1.grow", {}, titleOf(room), h("small", {}, room.rated ? say("rated") : `#${room.room}`)),
    mayHint && button(".quiet", say("hint"), prompt !== null && deciding !== null && hint),
    button(".quiet", say("rules"), () => showRules(room)),
    button(".quiet", say("leave"), wouldForfeit ? confirm : leave),
  );
}

/** For someone who has no move to make in this game. @param {Table} table @param {boolean} isOut */
function aside({ room }, isOut) {
  const place = room.queue.indexOf(state.name) + 1;
  if (room.you.length === 0 && !room.tournament)
    return place ? h("p.dim", {}, say("placeInQueue", place)) : button("", say("queue"), () => send("queue"));
  if (room.you.some((seat) => room.seats[seat].auto))
    return button("", say("takeOver"), () => send("auto off"));
  const isAlone = room.seats.every((seat, at) => seat.level || room.you.includes(at));
  return (
    isOut &&
    isAlone &&
    button("", say("skip"), () =>
      send("result", ["not_allowed"])
        .then(() => request("ping"))
        .then(hurry),
    )
  );
}

/** @param {Room} room */
export async function showRules(room) {
  const variant = state.games[room.game].variants.find(
    ({ key, value }) => spell(room.options[key]) === value,
  );
  const reply = /** @type {Reply & {about?: About}} */ (
    await send(`rules ${room.game} ${variant ? `${variant.key}=${variant.value}` : ""}`)
  );
  if (reply.about) ask({ title: titleOf(room), text: reply.about.rules });
}

/** @param {Ending} ending */
export function ending({ table, over, rated }) {
  const { room } = table;
  const dismiss = () => {
    state.ending = null;
    go(room.tournament ? `tournament=${room.tournament}` : "");
    settle();
  };
  const winner = room.seats[over.winner ?? -1]?.name;
  const title =
    winner === undefined
      ? say("noWinner")
      : room.you.length === 1 && room.you[0] === over.winner
        ? say("youWin")
        : say("winner", winner);
  const isHost = state.table?.room.host === state.name;
  return [
    h("div.toolbar", {}, h("h1.grow", {}, titleOf(room))),
    draw(table).board,
    h(
      "div.controls.result",
      {},
      h("h2", {}, icon("crown"), title),
      h(
        "ol.places",
        {},
        over.ranking.map((seat) => h("li", {}, room.seats[seat].name)),
      ),
      table.events.map(({ event, text }) => event === "time_up" && h("p.dim", {}, gist(text))),
      rated && h("p.dim", {}, rated.text),
      h(
        "div.row.even",
        {},
        isHost &&
          button(".primary", say("again"), () =>
            send("start").then((reply) => reply.type === "error" && dismiss()),
          ),
        button(
          isHost ? "" : ".primary",
          say(state.table ? "toTable" : room.tournament ? "standings" : "close"),
          dismiss,
        ),
        link("", say("replay"), `replay=${over.id}`),
      ),
    ),
  ];
}
