// A finished game, stepped through on its drawn table with nothing hidden.

import { h } from "../dom.js";
import { drawGame } from "../games/scene.js";
import { lookUp } from "../session.js";
import { state } from "../state.js";
import { button, gist, heading, placeholder, titleOf } from "../widgets.js";
import { say } from "../words.js";

/** @import { Picked } from "../state.js" */

/** A step of -1 is the page's last. */
const first = () => ({ id: "", page: 1, step: 0, picked: /** @type {Picked} */ ({}) });
let at = first();

/** @param {string} id */
export function replay(id) {
  if (at.id !== id) at = { ...first(), id };
  /** @type {(Reply & ReplayPage) | null} */
  const page = lookUp(`replay ${id} ${at.page}`);
  if (page?.type !== "ok") return [heading(say("replay"), "history"), placeholder(page)];
  const title = heading(`${say("replay")}: ${titleOf(page)}`, "history");
  if (!page.steps?.length) return [title, h("p.told", {}, page.text)];

  const { steps } = page;
  const index = at.step < 0 ? steps.length - 1 : at.step;
  const { view, own, deciding, told, entries } = steps[index];
  const end = steps.slice(0, index + 1).reduce((sum, step) => sum + step.entries, 0);
  const events = page.log.slice(end - entries, end).flatMap((entry) => entry.event ?? []);
  const pick = (/** @type {Picked} */ more) => Object.assign(at.picked, more);
  const scene = {
    about: state.games[page.game],
    seats: page.seats,
    you: [],
    view,
    own,
    deciding,
    events,
    legal: [],
    labels: {},
    picked: at.picked,
    pick,
    move: () => /** @type {const} */ (false),
  };
  const { board, controls } = drawGame(scene);

  const to = (/** @type {number} */ number, /** @type {number} */ step) => () =>
    Object.assign(at, { page: number, step });
  const back = index > 0 ? to(at.page, index - 1) : at.page > 1 && to(at.page - 1, -1);
  const forth =
    index < steps.length - 1 ? to(at.page, index + 1) : at.page < page.pages && to(at.page + 1, 0);
  const lines = told.map((text) => gist(text)).filter(Boolean);
  const result =
    !forth && (page.winner === null ? say("noWinner") : say("winner", page.seats[page.winner].name));
  return [
    title,
    board,
    h(
      "div.controls",
      {},
      h(
        "div.news",
        { "aria-live": "polite" },
        [...lines.slice(0, 3), result].map((line) => line && h("p", {}, line)),
      ),
      controls,
      h(
        "div.row.even",
        {},
        button(".quiet", "|‹", back && to(1, 0), { "aria-label": say("toStart") }),
        button("", say("stepBack"), back),
        button(".primary", say("stepOn"), forth),
        button(".quiet", "›|", forth && to(page.pages, -1), { "aria-label": say("toEnd") }),
      ),
    ),
  ];
}
