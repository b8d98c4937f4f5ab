// What a game is drawn from, whether it is being played, watched or replayed.

import { h } from "../dom.js";
import { drawCards } from "./cards.js";
import { drawDice } from "./dice.js";
import { drawDuel } from "./duel.js";
import { drawRichman } from "./richman.js";

/** @import { Child } from "../dom.js" */
/** @import { Picked } from "../state.js" */

/**
 * @typedef {object} Scene
 * @property {About} about
 * @property {Seat[]} seats
 * @property {number[]} you
 * @property {unknown} view
 * @property {unknown[]} own In a replay, what each seat alone could see.
 * @property {number | null} deciding
 * @property {Happening[]} events
 * @property {string[]} legal
 * @property {Record<string, string>} labels
 * @property {Picked} picked
 * @property {(more: Picked) => void} pick
 * @property {(line: string | undefined) => (() => void) | false} move What a button for that move does, if it can be made.
 */
/** @typedef {{board: Child, controls: Child, isOut?: boolean}} Drawing */

/** @type {Record<string, (scene: Scene) => Drawing>} */
const GAMES = { dice: drawDice, cards: drawCards, rich: drawRichman, duel: drawDuel };

/** @param {Scene} scene @returns {Drawing} */
export function drawGame(scene) {
  const drawing = GAMES[scene.about.game](scene);
  return { ...drawing, board: h(`div.board.for-${scene.about.game}`, {}, drawing.board) };
}
