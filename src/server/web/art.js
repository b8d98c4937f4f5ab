// The drawings. Their colours are in the style sheets.

import { h, times } from "./dom.js";
import { say } from "./words.js";

/** @import { Child } from "./dom.js" */

/** By face, places on a grid of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** Outlines, 24 units square. @type {Record<string, string>} */
const ICONS = {
  lamp: "M12 1v4M8 5h8l2 4H6zM7 9l1 11h8l1-11M6 22h12M12 12c2 2 2 5 0 5s-2-3 0-5",
  chat: "M4 4h16v12H10l-5 4v-4H4zM8 8h8M8 12h5",
  person: "M12 4a4 4 0 1 0 0 8a4 4 0 1 0 0-8M4 21c1-8 15-8 16 0",
  bottle: "M10 2h4v5l3 4v11H7V11l3-4zM7 14h10",
  heart: "M12 21C2 14 2 5 8 5c2 0 3 1 4 3c1-2 2-3 4-3c6 0 6 9-4 16z",
  drop: "M12 3c9 11 6 18 0 18s-9-7 0-18z",
  deck: "M5 7h11v15H5zM9 7V3h11v15h-4",
  crown: "M3 7l5 5l4-8l4 8l5-5l-2 12H5z",
  start: "M6 22V3h13l-3 4l3 5H6",
  hospital: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  shop: "M4 9l2-5h12l2 5zM5 9v11h14V9M10 20v-6h4v6",
  gifts: "M3 8h18v4H3zM5 12v9h14v-9M12 8v13M12 8C5 8 7 0 12 8c5-8 7 0 0 0",
  prison: "M4 4h16v16H4zM9 4v16M15 4v16M4 12h16",
  magic: "M12 2l3 7l7 1l-5 5l1 7l-6-4l-6 4l1-7l-5-5l7-1z",
  mine: "M7 4h10l5 6l-10 11L2 10zM2 10h20M9 10l3 11l3-11",
  level0: "M4 20h16M12 20V6h7v6h-7",
  level1: "M3 14l9-8l9 8M6 12v8h12v-8",
  level2: "M2 10l10-7l10 7M4 9v12h16V9M10 21v-5h4v5M8 12h2M14 12h2",
  level3: "M7 22V2h10v20M3 22h18M10 6h4M10 10h4M10 14h4M10 18h4",
  block: "M2 7h20v7H2zM6 14v7M18 14v7M6 14l5-7M13 14l5-7",
  bomb: "M11 8a7 7 0 1 0 0 14a7 7 0 1 0 0-14M15 9l3-4l3 1",
  robot: "M5 8h14v12H5zM12 8V3M9 13v1M15 13v1M9 17h6",
  sword: "M21 3v5L10 18l-4-4L16 3zM4 12l8 8M7 17l-4 4",
  shield: "M12 2l8 3v7c0 5-4 8-8 10c-4-2-8-5-8-10V5z",
  eye: "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0zM12 9a3 3 0 1 0 0 6a3 3 0 1 0 0-6",
  swap: "M4 8h16l-4-4M20 16H4l4 4",
  bolt: "M14 2L5 14h6l-1 8l9-12h-6z",
  skull: "M12 2C3 2 2 12 7 16v5h10v-5c5-4 4-14-5-14zM9 10v2M15 10v2M12 18v3",
  hat: "M3 19L2 7l6 5l4-9l4 9l6-5l-1 12zM3 16h18",
  horns:
    "M4 2c0 5 2 6 4 7c-5 6 0 13 4 13s9-7 4-13c2-1 4-2 4-7c-2 3-4 4-8 5c-4-1-6-2-8-5zM9 14l2 1M15 14l-2 1",
};

/** @param {string} classes @param {string} box @param {string | undefined} label With none, it is only decoration. @param {...Child} shapes */
function drawing(classes, box, label, ...shapes) {
  return h(
    `svg${classes}`,
    { viewBox: `0 0 ${box}`, ...(label ? { role: "img", "aria-label": label } : { "aria-hidden": true }) },
    shapes,
  );
}

/** @param {string} name @param {string} [classes] */
export function icon(name, classes = "") {
  return drawing(`.icon${classes}`, "24 24", undefined, h("path", { d: ICONS[name] }));
}

/** @param {number} face @param {string} [classes] */
export function die(face, classes = "") {
  const pip = (/** @type {number} */ at) =>
    h("circle", { cx: 11 + 9 * (at % 3), cy: 11 + 9 * Math.floor(at / 3), r: face === 1 ? 6 : 3.3 });
  const label = say(classes.includes("counts") ? "dieThatCounts" : "die", face);
  return drawing(
    `.die.face${face}${classes}`,
    "40 40",
    label,
    h("rect", { x: 1, y: 1, width: 38, height: 38, rx: 8 }),
    PIPS[face].map(pip),
  );
}

/** @param {string | null} rank Null for its back. @param {string} [classes] */
export function card(rank, classes = "") {
  const edge = h("rect", { x: 1, y: 1, width: 46, height: 66, rx: 6 });
  if (!rank)
    return drawing(
      `.card.back${classes}`,
      "48 68",
      undefined,
      edge,
      h("path", { d: "M24 12L38 34L24 56L10 34zM24 24L30 34L24 44L18 34z" }),
    );
  const figure = { "*": "hat", D: "horns" }[rank];
  const label = rank === "*" ? say("joker") : rank === "D" ? say("devil") : rank;
  const face = figure
    ? h("path", { d: ICONS[figure], transform: "translate(7 17) scale(1.4)" })
    : [
        h("text", { x: 24, y: 47, "text-anchor": "middle" }, rank),
        h("path", { d: ICONS.crown, transform: "translate(18 7) scale(.5)" }),
      ];
  return drawing(`.card.rank-${figure ?? rank}${classes}`, "48 68", label, edge, face);
}

/** A cylinder, whose chambers are struck through as they are tried. @param {number} shots @param {string} [classes] */
export function revolver(shots, classes = "") {
  const chamber = (/** @type {number} */ at) => {
    const shape =
      at < shots ? h("path", { d: "M17 6l6 6M23 6l-6 6" }) : h("circle", { cx: 20, cy: 9, r: 4.3 });
    return h("g", { transform: `rotate(${60 * at} 20 20)` }, shape);
  };
  return drawing(
    `.revolver${classes}`,
    "40 40",
    say("shots", shots),
    h("circle.steel", { cx: 20, cy: 20, r: 19 }),
    times(6, chamber),
  );
}

/** The sign over a game's door. @param {string} game */
export function emblem(game) {
  /** @type {Record<string, () => Child>} */
  const parts = {
    dice: () => [die(5), die(1)],
    cards: () => [card("K"), card(null)],
    rich: () => [icon("level3"), icon("level2")],
    duel: () => [icon("shield"), icon("sword")],
  };
  return h(`div.emblem.of-${game}`, { "aria-hidden": true }, parts[game]?.() ?? icon("lamp"));
}
