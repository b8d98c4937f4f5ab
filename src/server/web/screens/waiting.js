// A table between games: who is there, how to bring friends, and the host's controls.

import { emblem } from "../art.js";
import { h, times } from "../dom.js";
import { avatar, tags } from "../games/seats.js";
import { leave, lookUp, send } from "../session.js";
import { ask, state, toast } from "../state.js";
import { button, form, link, panel, rows, secondsUntil, summary, tag, titleOf } from "../widgets.js";
import { say } from "../words.js";
import { optionField, optionsFor, settings } from "./options.js";
import { news, showRules } from "./table.js";

/** @import { Table } from "../state.js" */

/** @param {Table} table */
export function waiting(table) {
  const { room } = table;
  const isHost = room.you.length > 0 && room.host === state.name;
  const free = times(room.capacity - room.seats.length, () => [
    h("span.avatar.empty", {}),
    h("span.grow.dim", {}, say("freeSeat")),
    isHost && button("", say("addBot"), () => send("bot")),
  ]);
  return [
    h(
      "div.row",
      {},
      emblem(room.game),
      h(
        "div.grow",
        {},
        h("h1", {}, titleOf(room)),
        h("small", {}, say("tableNumber", room.room)),
        tag(room.locked && say("password")),
      ),
    ),
    h(
      "div.pair",
      {},
      panel(
        say("seats"),
        rows([...room.seats.map((seat, at) => seatRow(seat, at, room, isHost)), ...free], ""),
        room.queue.length > 0 && h("p.dim", {}, say("queued", room.queue.join(", "))),
      ),
      h("div.stack", {}, invitations(room), isHost && hostControls(room)),
    ),
    h(
      "div.controls",
      {},
      news(table),
      nextStep(table, isHost),
      h(
        "div.row.even",
        {},
        button(".quiet", say("rules"), () => showRules(room)),
        button(".quiet", say("leave"), leave),
      ),
    ),
  ];
}

/** @param {Seat} seat @param {number} at @param {Room} room @param {boolean} isHost */
function seatRow(seat, at, room, isHost) {
  const character = state.games[room.game]?.characters[seat.character ?? -1];
  const detail = [character, seat.wins ? say("wins", seat.wins) : ""].filter(Boolean).join(" · ");
  const confirm = (/** @type {"kick" | "host"} */ verb) => () =>
    ask({
      title: say(verb === "kick" ? "reallyKick" : "reallyHandOver", seat.name),
      yes: say(verb),
      answer: () => send(`${verb} ${seat.name}`),
    });
  const controls = isHost &&
    !room.you.includes(at) && [
      !seat.bot &&
        button(".quiet", say("host"), confirm("host"), { "aria-label": `${say("host")}: ${seat.name}` }),
      button(".quiet", "✕", seat.level ? () => send(`kick ${seat.name}`) : confirm("kick"), {
        "aria-label": `${say("kick")}: ${seat.name}`,
      }),
    ];
  return [
    avatar(seat, at),
    summary(seat.name, [
      tag(seat.name === room.host && say("isHost")),
      tags(seat, room.you.includes(at)),
      detail,
    ]),
    controls,
    room.you.includes(at) && /^guest\d+$/.test(seat.name) && link("", say("pickName"), "account"),
  ];
}

/** @param {Table} table @param {boolean} isHost */
function nextStep({ room, deadline }, isHost) {
  const countdown =
    deadline &&
    h(
      "div.row",
      {},
      h("strong.grow", {}, say("startsIn", secondsUntil(deadline))),
      room.you.length > 0 && button("", say("hold"), () => send("hold")),
    );
  if (room.you.length === 0) return [countdown, queueButton(room)];
  if (isHost) return [countdown, button(".primary", say("start"), () => start(room))];
  return (
    countdown ||
    h(
      "div.row",
      {},
      h("p.grow", {}, say("waitingForHost", room.host ?? "")),
      button("", say("ready"), () => send("ready")),
      button("", say("nudge"), () => send("nudge")),
    )
  );
}

/** @param {Room} room */
async function start(room) {
  const reply = await send("start");
  if (reply.code && room.seats.length < state.games[room.game].seats[0]) toast(say("needsCompany"));
}

/** @param {Room} room */
export function queueButton(room) {
  const place = room.queue.indexOf(state.name) + 1;
  return place
    ? h("p.status", {}, say("placeInQueue", place))
    : button(".primary", say("queue"), () => send("queue"));
}

/** @param {Room} room */
function invitations(room) {
  const address = `${location.origin}${location.pathname}#join=${room.room}`;
  /** @type {{players?: {name: string}[]} | null} */
  const programs = room.you.length > 0 ? lookUp("bots", true) : null;
  const invite = (/** @type {string} */ name) =>
    button("", say("invite", name), () => send(`invite ${name}`).then((reply) => toast(reply.text)));
  return panel(
    say("bringFriends"),
    h(
      "div.row",
      {},
      h("input.address", { readonly: true, value: address, "aria-label": say("link") }),
      button("", say("copy"), () => copy(address)),
    ),
    h(
      "div.row.wrap",
      {},
      (programs?.players ?? []).slice(0, 4).map(({ name }) => invite(name)),
    ),
  );
}

/** @param {string} address */
async function copy(address) {
  try {
    await navigator.clipboard.writeText(address);
    toast(say("copied"));
  } catch {
    // A page that is not https has no clipboard, but may still copy what is selected.
    /** @type {HTMLInputElement | null} */ (document.querySelector(".address"))?.select();
    toast(say(document.execCommand("copy") ? "copied" : "copyByHand"));
  }
}

/** @param {Room} room */
function hostControls(room) {
  const about = state.games[room.game];
  const specs = optionsFor(about, "table");
  const change = (/** @type {FormData} */ fields) => {
    const changed = settings(fields, specs, room.options);
    if (changed) send(`set ${changed}`);
  };
  const others = Object.values(state.games).filter(({ game }) => game !== room.game);
  const levels = /** @type {const} */ (["easy", "hard"]).map((level) =>
    button(
      "",
      say("addBotOf", say(level)),
      room.seats.length < room.capacity && (() => send(`bot ${level}`)),
    ),
  );
  return h(
    "details.panel",
    {},
    h("summary", {}, say("hostControls")),
    h(
      "div.stack",
      {},
      h("div.row.even", {}, levels),
      h(
        "div.row.wrap",
        {},
        others.map(({ game, title }) => button("", say("switchTo", title), () => send(`switch ${game}`))),
      ),
      form(
        JSON.stringify([room.game, room.options]),
        change,
        specs.map((spec) => optionField(spec, about, room.options)),
        h("button", {}, say("apply")),
      ),
      room.locked && button("", say("removePassword"), () => send("set password=off")),
    ),
  );
}
