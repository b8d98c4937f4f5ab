// The player's finished games, and the leaderboard.

import { h } from "../dom.js";
import { lookUp } from "../session.js";
import { state } from "../state.js";
import { heading, link, pager, placeholder, rows, summary, tag, titleOf } from "../widgets.js";
import { say } from "../words.js";
import { rating } from "./account.js";

export function history(page = "") {
  /** @type {(Reply & PastGames) | null} */
  const list = lookUp(`history ${Number(page) || 1}`);
  const row = (/** @type {PastGames["games"][0]} */ game) => {
    const date = new Date(1000 * game.ended_at).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const place =
      game.winner === null
        ? say("noWinner")
        : say("place", game.ranking.indexOf(game.seat) + 1, game.seats.length);
    return [summary([titleOf(game), tag(place)], date), link("", say("replay"), `replay=${game.id}`)];
  };
  return [
    heading(say("history")),
    h(
      "section.panel",
      {},
      list?.type === "ok"
        ? [rows(list.games.map(row), say("noGames")), pager(list, "history=")]
        : placeholder(list),
    ),
  ];
}

export function leaderboard(asked = "", page = "") {
  const shown = Object.hasOwn(state.games, asked) ? asked : Object.keys(state.games)[0];
  /** @type {(Reply & Top) | null} */
  const list = lookUp(`top ${shown} ${Number(page) || 1}`);
  const tabs = Object.values(state.games).map(({ game, title }) =>
    link("", title, `top=${game}`, { "aria-current": game === shown }),
  );
  const row = (/** @type {Top["players"][0]} */ player) => [
    h("span.rank", {}, player.rank),
    summary([player.name, tag(player.bot && say("program"))], say("wonOf", player.won, player.played)),
    h("strong", {}, rating(player)),
  ];
  return [
    heading(say("leaderboard")),
    h("nav.tabs", { "aria-label": say("leaderboard") }, tabs),
    h(
      "section.panel",
      {},
      list?.type === "ok"
        ? [rows(list.players.map(row), say("nobodyRated")), pager(list, `top=${shown},`)]
        : placeholder(list),
      h("small", {}, say("howRated")),
    ),
  ];
}
