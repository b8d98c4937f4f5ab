// Richman's ring, folded into seven columns so that every cell is large enough to tap.

import { icon } from "../art.js";
import { h } from "../dom.js";
import { settle } from "../state.js";
import { say } from "../words.js";

/** @import { Scene } from "./scene.js" */

const COLUMNS = 7;

/**
 * The road runs along the top, winds down beside the first column, and climbs that column home.
 * @param {number} cell @param {number} cells
 */
function position(cell, cells) {
  const climb = cells / COLUMNS - 1;
  if (cell < COLUMNS) return { row: 0, column: cell };
  if (cell >= cells - climb) return { row: cells - cell, column: 0 };
  const [row, step] = [Math.floor((cell - COLUMNS) / (COLUMNS - 1)) + 1, (cell - COLUMNS) % (COLUMNS - 1)];
  return { row, column: row % 2 ? COLUMNS - 1 - step : 1 + step };
}

/** What a cell is, in words. @param {Scene} scene @param {number} cell */
export function describe(scene, cell) {
  const view = /** @type {RichView} */ (scene.view);
  const { cells, levels, tools } = /** @type {RichPieces} */ (scene.about.pieces);
  const ground = cells[cell];
  const land = view.land.find((owned) => owned.cell === cell);
  const hazard = view.hazards.find((placed) => placed.cell === cell);
  const owned =
    land && say("ownedBy", levels[land.level], nameOf(scene, land.owner), ground.tolls?.[land.level] ?? 0);
  const what = owned || (ground.price ? say("forSale", ground.price, ground.tolls?.[0] ?? 0) : ground.name);
  const here = view.players
    .filter((player) => player.alive && player.at === cell)
    .map((player) => nameOf(scene, player.seat));
  return [
    say("cell", cell),
    what,
    ground.points && say("points", ground.points),
    tools.find(({ tool }) => tool === hazard?.kind)?.name,
    ...here,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Scene} scene @param {number} seat */
export function nameOf({ about, seats }, seat) {
  return about.characters[seats[seat].character ?? seat];
}

/** @param {Scene} scene */
export function road(scene) {
  const view = /** @type {RichView} */ (scene.view);
  const { cells } = /** @type {RichPieces} */ (scene.about.pieces);
  const focused = scene.picked.cell ?? view.players[scene.you[0] ?? view.turn].at;
  const draw = (/** @type {Ground} */ ground, /** @type {number} */ cell) => {
    const [{ row, column }, next] = [
      position(cell, cells.length),
      position((cell + 1) % cells.length, cells.length),
    ];
    const way =
      next.row === row ? (next.column > column ? "east" : "west") : next.row > row ? "south" : "north";
    const land = view.land.find((owned) => owned.cell === cell);
    const hazard = view.hazards.find((placed) => placed.cell === cell);
    const pieces = view.players.filter((player) => player.alive && player.at === cell);
    const piece = (/** @type {Walker} */ { seat, symbol }) =>
      h(`span.piece.seat${seat}${scene.you.includes(seat) ? ".yours" : ""}`, { "data-key": seat }, symbol);
    const attributes = {
      type: "button",
      onclick: () => choose(scene, cell),
      "aria-pressed": scene.picked.cell === cell,
      "data-followed": cell === view.players[view.turn].at,
      tabindex: cell === focused ? 0 : -1,
    };
    return h(
      `button.cell.row${row}.column${column}.${way}.is-${ground.kind}${land ? `.owned.seat${land.owner}` : ""}`,
      attributes,
      h("span.unseen", {}, describe(scene, cell)),
      h("span.number", { "aria-hidden": true }, land ? `${view.players[land.owner].symbol} ${cell}` : cell),
      land
        ? icon(`level${land.level}`)
        : ground.price
          ? h("span.price", { "aria-hidden": true }, ground.price)
          : icon(ground.kind),
      hazard && icon(hazard.kind, ".hazard"),
      pieces.length > 0 &&
        h(`span.pieces${pieces.length > 1 ? ".crowded" : ""}`, { "aria-hidden": true }, pieces.map(piece)),
    );
  };
  // The road is one stop for Tab, and the arrows walk along it.
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const cell = (focused + step + cells.length) % cells.length;
    /** @type {HTMLElement} */ (/** @type {Element} */ (event.currentTarget).children[cell]).focus();
    choose(scene, cell);
  };
  return h("div.road", { role: "group", "aria-label": say("board"), onkeydown }, cells.map(draw));
}

/** @param {Scene} scene @param {number} cell */
function choose(scene, cell) {
  scene.pick({ cell: scene.picked.cell === cell ? undefined : cell });
  settle();
}
