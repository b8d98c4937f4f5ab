// Richman: the players' means, and what can be done on a turn or with a cell.

import { die, icon } from "../art.js";
import { h } from "../dom.js";
import { button, summary, tag } from "../widgets.js";
import { say } from "../words.js";
import { describe, nameOf, road } from "./richman-board.js";
import { latest, place, places } from "./seats.js";

/** @import { Drawing, Scene } from "./scene.js" */

/** @param {Scene} scene @returns {Drawing} */
export function drawRichman(scene) {
  const view = /** @type {RichView} */ (scene.view);
  const { tools, holds } = /** @type {RichPieces} */ (scene.about.pieces);
  const seat = (/** @type {number} */ at) => {
    const player = view.players[at];
    const carried = tools
      .filter(({ tool }) => player.tools[tool] > 0)
      .map(({ tool, name }) =>
        h(
          "span.stat",
          { role: "img", "aria-label": `${name} ${player.tools[tool]}` },
          icon(tool),
          player.tools[tool],
        ),
      );
    const held = player.held > 0 && holds.find((hold) => hold.held_in === player.held_in)?.name;
    const means = [
      h("b", {}, `$${player.cash}`),
      player.points > 0 && h("span", {}, say("points", player.points)),
      carried,
      tag(held),
      tag(player.blessing > 0 && say("blessed")),
    ];
    return place(
      scene,
      at,
      { isOut: !player.alive, letter: player.symbol, name: `${nameOf(scene, at)} · ${scene.seats[at].name}` },
      player.alive && means,
    );
  };
  /** @type {{seat: number, steps: number} | undefined} */
  const rolled = latest(scene, "rolled");
  const round = h(
    "p.lap",
    {},
    view.rounds ? say("roundOf", view.round, view.rounds) : say("round", view.round),
    rolled && rolled.steps <= 6 && [h("span", {}, nameOf(scene, rolled.seat)), die(rolled.steps)],
  );
  return {
    board: [h("div.purses", {}, places(scene, seat), round), road(scene)],
    controls: [
      scene.picked.cell !== undefined && cellCard(scene, view, scene.picked.cell),
      turn(scene, view),
    ],
    isOut: scene.you.every((at) => !view.players[at].alive),
  };
}

/** @param {Scene} scene @param {RichView} view @param {number} cell */
function cellCard(scene, view, cell) {
  const { cells, tools } = /** @type {RichPieces} */ (scene.about.pieces);
  const ahead = (cell - view.players[view.turn].at + cells.length) % cells.length;
  const put = tools.map(({ tool, name }) => {
    const line = [`${tool} ${ahead}`, `${tool} ${ahead - cells.length}`].find((spelled) =>
      scene.legal.includes(spelled),
    );
    return line && button("", [icon(tool), say("put", name)], scene.move(line));
  });
  const price = cells[cell].sale_prices?.[view.land.find((land) => land.cell === cell)?.level ?? 0] ?? 0;
  const sell =
    scene.legal.includes(`sell ${cell}`) && button("", say("sellFor", price), scene.move(`sell ${cell}`));
  return h(
    "div.chosen",
    {},
    h("p", { role: "status" }, describe(scene, cell)),
    h("div.row.even", {}, put, sell),
  );
}

/** @param {Scene} scene @param {RichView} view */
function turn(scene, view) {
  const { legal, labels, move } = scene;
  const { cells, tools } = /** @type {RichPieces} */ (scene.about.pieces);
  const { at } = view.players[view.turn];
  if (legal.length === 0) return scene.you.length > 0 && button(".primary", say("roll"), false);
  // It keeps its place, so that a second tap on it cannot answer the question that the roll has raised.
  const rolled = button(".rolled", say("roll"), false);
  if (view.phase === "buy" || view.phase === "upgrade") {
    const yes = button(".primary", say(view.phase, cells[at].price ?? 0), move("y"));
    return [
      h("p.question", {}, describe(scene, at)),
      h("div.row.even", { "data-key": "deal" }, button("", say("decline"), move("n")), yes),
      rolled,
    ];
  }
  if (view.phase !== "move") {
    const label = (/** @type {string} */ line) => {
      const tool = view.phase === "shop" && tools.find(({ number }) => String(number) === line);
      return tool
        ? [icon(tool.tool), summary(`${tool.name} · ${say("points", tool.price)}`, tool.effect)]
        : (labels[line] ?? say("decline"));
    };
    const lines = [...new Set([...Object.keys(labels), ...legal])].sort(
      (one, other) => (Number(one) || 9) - (Number(other) || 9),
    );
    return [
      h("p.question", {}, cells[at].name),
      h(
        "div.menu",
        {},
        lines.map((line) => button("", label(line), move(line))),
      ),
      rolled,
    ];
  }
  const sales = tools
    .filter(({ number }) => legal.includes(`selltool ${number}`))
    .map(({ number, name, price }) => button("", say("sellTool", name, price), move(`selltool ${number}`)));
  const canUseCells =
    scene.picked.cell === undefined && legal.some((line) => /^(block|bomb|sell) /.test(line));
  const robot = tools.find(({ tool }) => tool === "robot");
  return [
    canUseCells && h("small", {}, say("tapACell")),
    sales.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, say("tools")),
        h(
          "div.menu",
          {},
          legal.includes("robot") && button("", say("sweep", robot?.name ?? ""), move("robot")),
          sales,
        ),
      ),
    button(
      ".primary",
      scene.you.length > 1 ? `${say("roll")}: ${nameOf(scene, view.turn)}` : say("roll"),
      move("roll"),
    ),
  ];
}
