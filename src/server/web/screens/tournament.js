// A tournament: entering it, its standings, who is still playing, and its games.

import { emblem, icon } from "../art.js";
import { h } from "../dom.js";
import { lookUp, send, sendWithPassword } from "../session.js";
import { ask, state } from "../state.js";
import {
  button,
  heading,
  link,
  pager,
  panel,
  placeholder,
  rows,
  secondsUntil,
  summary,
  tag,
  titleOf,
} from "../widgets.js";
import { say } from "../words.js";

/** @param {TournamentRow} row */
export function progress(row) {
  const format = row.games === null ? say("knockout") : say("swiss", row.games);
  const ended = row.champion ? say("champion", row.champion) : say(row.cancelled ? "cancelled" : "finished");
  const stage = { open: say("takesEntries"), running: say("round", row.round), finished: ended }[row.state];
  return `${format} · ${say("entrants", row.entrants)} · ${stage}`;
}

export function tournament(number = "", page = "") {
  /** @type {(Reply & Board) | null} */
  const board = lookUp(`standings ${Number(number)}`, true);
  if (board?.type !== "ok") return [heading(say("tournament")), placeholder(board)];
  /** @type {(Reply & Bracket) | null} */
  const bracket =
    board.round > 0
      ? lookUp(`bracket ${board.tournament} ${Number(page) || 1}`, board.state === "running")
      : null;
  const isEntered = state.entry?.tournament === board.tournament;
  const isOrganiser = isEntered && board.organiser === state.name;
  const watch = (/** @type {Board["playing"][0]} */ { room, players }) => [
    summary(`#${room}`, players.join(", ")),
    button("", say("watch"), () => sendWithPassword(`watch ${room}`)),
  ];
  return [
    heading(`${say("tournament")} ${board.tournament}`),
    h(
      "section.panel",
      {},
      h(
        "div.row",
        {},
        emblem(board.game),
        h(
          "div.grow",
          {},
          h("h2", {}, titleOf(board)),
          h("small", {}, progress({ ...board, champion: null })),
        ),
      ),
      board.champion && h("p.champion", {}, icon("crown"), say("champion", board.champion)),
      controls(board, isEntered, isOrganiser),
    ),
    board.playing.length > 0 && panel(say("stillPlaying"), rows(board.playing.map(watch), "")),
    panel(
      say("standings"),
      rows(
        board.standings.map((row) => standing(row, board, isOrganiser)),
        "",
      ),
    ),
    bracket?.type === "ok" &&
      panel(
        say("games"),
        rows(bracket.games.map(game), say("noGames")),
        pager(bracket, `tournament=${board.tournament},`),
      ),
  ];
}

/** @param {Board} board @param {boolean} isEntered @param {boolean} isOrganiser */
function controls(board, isEntered, isOrganiser) {
  if (!isEntered)
    return (
      board.takes_entries &&
      button(".primary", say("enter"), () => sendWithPassword(`enter ${board.tournament}`))
    );
  const nextRoundAt = state.entry?.nextRoundAt;
  const status =
    board.state === "open"
      ? say(isOrganiser ? "shareTournament" : "waitingForHost", board.organiser ?? "")
      : nextRoundAt
        ? say("startsIn", secondsUntil(nextRoundAt))
        : say("seatedByItself");
  const withdraw = async () => {
    if ((await send("withdraw")).type === "ok") state.entry = null;
  };
  return [
    h("p.status", {}, status),
    isOrganiser && board.state === "open" && button(".primary", say("start"), () => send("start")),
    h(
      "div.row.even",
      {},
      button(".quiet", say("withdraw"), () =>
        ask({ title: say("reallyWithdraw"), yes: say("withdraw"), answer: withdraw }),
      ),
      isOrganiser &&
        button(".quiet", say("cancelTournament"), () =>
          ask({
            title: say("reallyCancel"),
            yes: say("cancelTournament"),
            answer: () => send("cancel tournament"),
          }),
        ),
    ),
  ];
}

/** @param {Board["standings"][0]} row @param {Board} board @param {boolean} isOrganiser */
function standing({ rank, name, bot, points, status }, board, isOrganiser) {
  const fate =
    status === "withdrawn" ? say("withdrawn") : status === "out" && board.state === "running" && say("out");
  const marks = [
    tag(name === state.name && say("you")),
    tag(name === board.organiser && say("organiser")),
    tag(bot && say("program")),
    tag(fate),
  ];
  const confirm = (/** @type {"kick" | "host"} */ verb) => () =>
    ask({
      title: say(verb === "kick" ? "reallyKick" : "reallyHandOver", name),
      yes: say(verb),
      answer: () => send(`${verb} ${name}`),
    });
  const controls = isOrganiser &&
    name !== state.name && [
      button(".quiet", say("host"), confirm("host"), { "aria-label": `${say("host")}: ${name}` }),
      button(".quiet", "✕", confirm("kick"), { "aria-label": `${say("kick")}: ${name}` }),
    ];
  return [
    h("span.rank", {}, rank),
    summary(name, marks),
    board.round > 0 && h("strong", {}, points),
    controls,
  ];
}

/** @param {Bracket["games"][0]} row */
function game({ round, players, points, id }) {
  const names = players.map((name, at) => (points ? `${name} (${points[at]})` : name)).join(", ");
  return [
    summary([say("round", round), tag(players.length === 1 && say("bye"))], names),
    id && link("", say("replay"), `replay=${id}`),
  ];
}
