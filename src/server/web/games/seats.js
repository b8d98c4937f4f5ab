// The people round a table.

import { h } from "../dom.js";
import { tag } from "../widgets.js";
import { say } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { Scene } from "./scene.js" */

/** @param {Seat} seat @param {number} at @param {string} [letter] */
export function avatar(seat, at, letter = [...seat.name][0].toUpperCase()) {
  return h(`span.avatar.seat${at}`, { "aria-hidden": true }, letter);
}

/** @param {Seat} seat @param {boolean} isYou */
export function tags(seat, isYou) {
  const level = seat.level === "easy" || seat.level === "hard" ? say(seat.level) : null;
  return [
    tag(isYou && say("you")),
    tag(level),
    tag(seat.bot && seat.level === null && say("program")),
    tag(seat.away && say("away")),
    tag(seat.auto && say("auto")),
  ];
}

/**
 * @param {Scene} scene @param {number} at
 * @param {{isOut?: boolean, letter?: string, name?: string}} looks
 * @param {...Child} details
 */
export function place(scene, at, { isOut, letter, name }, ...details) {
  const seat = scene.seats[at];
  const decides = scene.deciding === at;
  return h(
    `li.place${decides ? ".deciding" : ""}${isOut ? ".out" : ""}`,
    { "aria-current": decides },
    h(
      "div.who",
      {},
      avatar(seat, at, letter),
      h("strong", {}, name ?? seat.name),
      decides && h("span.pointer", { "aria-hidden": true }, "◀"),
    ),
    h("div.holdings", {}, tags(seat, scene.you.includes(at)), tag(isOut && say("out")), details),
  );
}

/** In the order of play, ending with the player's own. @param {Scene} scene @param {(at: number) => Child} draw */
export function places(scene, draw) {
  const first = scene.you.length === 1 ? scene.you[0] + 1 : 0;
  return h(
    "ul.seats",
    { "aria-label": say("seats") },
    scene.seats.map((_, step) => draw((first + step) % scene.seats.length)),
  );
}

/** @template T @param {Scene} scene @param {string} name @returns {T | undefined} */
export function latest(scene, name) {
  return /** @type {T | undefined} */ (scene.events.findLast(({ event }) => event === name));
}
