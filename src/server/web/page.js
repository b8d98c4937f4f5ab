// Starts the page, and draws whichever screen the table or the address calls for.

import { h, patchChildren } from "./dom.js";
import { drawer } from "./drawer.js";
import { dialog, header, notices } from "./frame.js";
import { account } from "./screens/account.js";
import { home } from "./screens/home.js";
import { history, leaderboard } from "./screens/records.js";
import { replay } from "./screens/replay.js";
import { setup } from "./screens/setup.js";
import { ending, playing } from "./screens/table.js";
import { tournament } from "./screens/tournament.js";
import { waiting } from "./screens/waiting.js";
import { begin } from "./session.js";
import { drawWith, redraw, settle, state } from "./state.js";
import { say } from "./words.js";

/** @import { Child } from "./dom.js" */

/** By the part of the address before `=`. The rest is split at commas. @type {Record<string, (...parts: string[]) => Child>} */
const SCREENS = { game: setup, account, history, top: leaderboard, replay, tournament };

let lastScreen = "";
/** @type {Element | null} */
let lastFollowed = null;

/** A running game always has the page. @returns {[string, Child]} */
function screen() {
  const [, place, parts] = /^#(\w+)=?([\w,]*)$/.exec(location.hash) ?? ["", "", ""];
  const { table } = state;
  const asked = Object.hasOwn(SCREENS, place) && state.games.dice ? SCREENS[place] : null;
  if (table?.room.state === "playing" && !state.ending) return ["table", playing(table)];
  if (asked && place !== "tournament") return [place, asked(...parts.split(","))];
  if (state.ending) return ["table", ending(state.ending)];
  if (table) return ["waiting", waiting(table)];
  return asked ? [place, asked(...parts.split(","))] : ["home", home()];
}

function draw() {
  const [name, content] = screen();
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  const log = app.querySelector(".log");
  const followsLog = !log || log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  const wasAtControls = document.activeElement?.closest(".controls");
  const main = h(`main.${name}`, { "data-key": name, tabindex: -1 }, content);
  patchChildren(app, h("div", {}, header(), notices(), h("div.rooms", {}, main, drawer()), dialog()));

  document.documentElement.lang = { en: "en", zh: "zh-Hans", tw: "zh-Hant" }[state.lang];
  document.title = state.table?.prompt ? `${say("yourTurn")} · ${say("tavern")}` : say("tavern");
  if (followsLog) app.querySelector(".log")?.scrollTo(0, Number.MAX_SAFE_INTEGER);
  app.querySelector("dialog:not([open])")?.closest("dialog")?.showModal();
  if (wasAtControls && document.activeElement === document.body)
    /** @type {HTMLElement | null} */ (app.querySelector(".controls"))?.focus({ preventScroll: true });
  if (name !== lastScreen && lastScreen && document.activeElement === document.body)
    app.querySelector("main")?.focus();
  // Richman's board is taller than a phone, so it scrolls after whoever is moving.
  const followed = app.querySelector("[data-followed]");
  if (followed !== lastFollowed) followed?.scrollIntoView({ block: "nearest" });
  [lastScreen, lastFollowed] = [name, followed];
}

drawWith(draw);
begin();
addEventListener("hashchange", settle);
// Clocks count down, and lists go stale.
setInterval(redraw, 1000);
