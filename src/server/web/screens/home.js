// The four games and the ways to play them, then the tables and tournaments that there are.

import { emblem } from "../art.js";
import { h } from "../dom.js";
import { lookUp, send, sendWithPassword, visit } from "../session.js";
import { state } from "../state.js";
import { button, link, panel, rows, summary, tag, titleOf } from "../widgets.js";
import { say } from "../words.js";
import { progress } from "./tournament.js";

const TOURNAMENTS_SHOWN = 6;

export function home() {
  /** @type {{rooms?: Listing[]} | null} */
  const tables = lookUp("rooms", true);
  /** @type {{tournaments?: TournamentRow[]} | null} */
  const events = lookUp("tournaments", true);
  return [
    h("div.welcome", {}, h("h1", {}, say("welcome")), h("p", {}, say("pitch"))),
    state.entry && link(".primary", say("yourTournament"), `tournament=${state.entry.tournament}`),
    h("div.games", {}, Object.values(state.games).map(door)),
    h(
      "div.pair",
      {},
      panel(say("tables"), rows((tables?.rooms ?? []).map(tableRow), say("noTables"))),
      panel(
        say("tournaments"),
        rows(
          (events?.tournaments ?? []).slice(0, TOURNAMENTS_SHOWN).map(tournamentRow),
          say("noTournaments"),
        ),
      ),
    ),
    h(
      "nav.row.even",
      { "aria-label": say("records") },
      link("", say("leaderboard"), "top"),
      link("", say("history"), "history"),
    ),
  ];
}

/** @param {About} about */
function door({ game, title, pitch, seats: [least, most] }) {
  const way = (/** @type {string} */ classes, /** @type {string} */ label, /** @type {string} */ verb) =>
    button(classes, label, () => send(`${verb} ${game}`), { "aria-label": `${label}: ${title}` });
  const players = say("players", least === most ? least : `${least}–${most}`);
  return h(
    "section.panel.door",
    {},
    h(
      "div.row",
      {},
      emblem(game),
      h("div.grow", {}, h("h2", {}, title), h("small", {}, players), h("p", {}, pitch)),
    ),
    h(
      "div.ways",
      {},
      way(".primary", say("playNow"), "solo"),
      way("", say("withFriends"), "create"),
      way("", say("withAnyone"), "play"),
      link(".quiet", say("more"), `game=${game}`, { "aria-label": `${say("more")}: ${title}` }),
    ),
  );
}

/** @param {Listing} table */
function tableRow(table) {
  const hasSeat = table.state === "waiting" && table.seated < table.capacity;
  const detail = `#${table.room} · ${table.host ?? ""} · ${table.seated}/${table.capacity}`;
  const enter = hasSeat ? () => visit(table.room) : () => sendWithPassword(`watch ${table.room}`);
  return [
    summary([titleOf(table), tag(table.locked && say("password"))], detail),
    button(hasSeat ? ".primary" : "", say(hasSeat ? "sit" : "watch"), enter, { "data-key": table.room }),
  ];
}

/** @param {TournamentRow} row */
function tournamentRow(row) {
  return [
    summary([titleOf(row), tag(row.locked && say("password"))], progress(row)),
    link(row.takes_entries ? ".primary" : "", say("look"), `tournament=${row.tournament}`),
  ];
}
