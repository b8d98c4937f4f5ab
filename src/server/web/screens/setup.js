// One game: its rules, its options, and every way to begin it.

import { emblem } from "../art.js";
import { h } from "../dom.js";
import { rules } from "../rules.js";
import { send } from "../session.js";
import { state } from "../state.js";
import { form, heading, panel } from "../widgets.js";
import { say } from "../words.js";
import { optionField, optionsFor, settings } from "./options.js";

const LEVELS = /** @type {const} */ (["easy", "normal", "hard"]);
/** @param {string} game */
export function setup(game) {
  if (!Object.hasOwn(state.games, game)) return heading(say("notFound"));
  const about = state.games[game];
  // An option that a quick match does not take is sent too, so that it is refused and not just lost.
  const begin = (/** @type {FormData} */ fields, /** @type {string} */ verb) =>
    send(
      `${verb} ${game} ${verb === "solo" ? fields.get("level") : ""} ${settings(fields, optionsFor(about, verb === "tournament" ? verb : "table"))}`,
    );
  const way = (/** @type {string} */ value, /** @type {string} */ label) =>
    h(value === "solo" ? "button.primary" : "button", { value }, label);
  const fields = (/** @type {OptionSpec[]} */ specs) => specs.map((spec) => optionField(spec, about));
  const forTournaments = about.options.filter((spec) => !spec.for.includes("table"));
  const levels = LEVELS.map((value) => h("option", { value, selected: value === "normal" }, say(value)));
  return [
    heading(about.title),
    h("section.panel", {}, h("div.row", {}, emblem(game), h("p.grow", {}, about.pitch)), rules(about.rules)),
    form(
      game,
      begin,
      panel(
        say("options"),
        fields(optionsFor(about, "table")),
        h("label.field", {}, h("span", {}, say("botLevel")), h("select", { name: "level" }, levels)),
        h(
          "div.row.even",
          {},
          way("solo", say("playNow")),
          way("create", say("withFriends")),
          way("play", say("withAnyone")),
        ),
      ),
      panel(say("tournament"), fields(forTournaments), way("tournament", say("openTournament"))),
    ),
  ];
}
