// Liar's Dice: the cups, the bid, a picker for the next one, and the reveal.

import { die, icon } from "../art.js";
import { h, times } from "../dom.js";
import { button, tag } from "../widgets.js";
import { say } from "../words.js";
import { latest, place, places } from "./seats.js";

/** @import { Drawing, Scene } from "./scene.js" */

const USUAL_BOTTLES = 2;

/** @param {Scene} scene @returns {Drawing} */
export function drawDice(scene) {
  const view = /** @type {DiceView} */ (scene.view);
  /** @type {DiceReveal | undefined} */
  const reveal = latest(scene, "reveal");
  const bottles = reveal?.bottles ?? view.players.map((player) => player.bottles);
  const seat = (/** @type {number} */ at) => {
    const each = view.bottles_each ?? USUAL_BOTTLES;
    const left = h(
      "span.bottles",
      { role: "img", "aria-label": say("bottles", bottles[at]) },
      times(each, (bottle) => icon("bottle", bottle < bottles[at] ? ".full" : ".drunk")),
    );
    const bid = view.bids.findLast((made) => made.seat === at);
    const shown =
      reveal?.dice[at] ?? /** @type {Partial<DiceView> | undefined} */ (scene.own[at])?.dice ?? [];
    const cup =
      shown.length > 0 &&
      h(
        "span.cup",
        {},
        shown.map((face) => die(face, reveal ? mark(face, at, reveal) : "")),
        reveal && h("b", {}, `+${worth(at, reveal)}`),
      );
    return place(
      scene,
      at,
      { isOut: bottles[at] === 0 },
      left,
      !reveal && bid && h("span.said", {}, claim(bid)),
      cup,
    );
  };
  const own =
    !reveal &&
    view.dice?.length &&
    h(
      "div.own",
      { role: "group", "aria-label": say("yourDice") },
      view.dice.map((face) => die(face)),
    );
  return {
    board: [places(scene, seat), h("div.felt", {}, reveal ? verdict(reveal, scene) : standing(view, scene))],
    controls: [own || null, scene.legal.length > 0 && picker(scene, view)],
    isOut: scene.you.every((at) => bottles[at] === 0),
  };
}

/** @param {{count: number, face: number, pure?: boolean}} bid */
function claim({ count, face, pure }) {
  return h("span.claim", {}, `${count} ×`, die(face), tag(pure && face !== 1 && say("pure")));
}

/** @param {DiceView} view @param {Scene} scene */
function standing(view, scene) {
  const facts = h("small", {}, say("diceInPlay", view.dice_in_play), view.wild && ` · ${say("onesAreWild")}`);
  return view.bid
    ? [h("p", {}, say("bids", scene.seats[view.bid.seat].name)), claim(view.bid), facts]
    : [h("p", {}, say("noBid")), facts];
}

/** @param {DiceReveal} reveal @param {Scene} scene */
function verdict(reveal, scene) {
  const holds = reveal.loser === reveal.challenger;
  return [
    h("p", {}, say("challenged", scene.seats[reveal.challenger].name, scene.seats[reveal.bidder].name)),
    claim(reveal),
    h("strong.verdict", {}, say(holds ? "bidHolds" : "bidFails", reveal.found)),
    h("p", {}, say("drinks", scene.seats[reveal.loser].name)),
  ];
}

/** @param {number} face @param {DiceReveal} reveal */
function matches(face, reveal) {
  return face === reveal.face || (reveal.wild && face === 1);
}

/** @param {number} at @param {DiceReveal} reveal */
function worth(at, reveal) {
  return reveal.counts?.[at] ?? reveal.dice[at].filter((face) => matches(face, reveal)).length;
}

/** @param {number} face @param {number} at @param {DiceReveal} reveal */
function mark(face, at, reveal) {
  return matches(face, reveal) && worth(at, reveal) > 0 ? ".counts" : ".idle";
}

/** Whatever is picked, it stays on a bid that `legal` has. @param {Scene} scene @param {DiceView} view */
function picker({ legal, picked, pick, move }, view) {
  const bids = legal.flatMap((line) => {
    const [, count, face, kind] = /^(\d+)x(\d) ?(\w*)$/.exec(line) ?? [];
    return count ? [{ line, count: Number(count), face: Number(face), mark: kind }] : [];
  });
  const face =
    picked.face ??
    bids.find((bid) => bid.face === view.bid?.face)?.face ??
    bids.find((bid) => bid.face !== 1)?.face ??
    bids[0]?.face;
  const onFace = bids.filter((bid) => bid.face === face);
  const special = onFace.find((bid) => bid.mark)?.mark;
  const open = onFace.filter((bid) => bid.mark === ((picked.mark && special) || ""));
  const at = Math.max(
    0,
    open.findIndex((bid) => bid.count >= (picked.count ?? 0)),
  );
  const chosen = open[at] ?? onFace[0];
  const step = (/** @type {number} */ by) =>
    Boolean(open[at + by]) && (() => pick({ count: open[at + by].count }));
  const faces = times(6, (less) =>
    button(
      ".face",
      die(less + 1),
      bids.some((bid) => bid.face === less + 1) && (() => pick({ face: less + 1 })),
      { "aria-pressed": face === less + 1 },
    ),
  );
  return [
    chosen && [
      h("div.row.even.tight", { role: "group", "aria-label": say("face") }, faces),
      h(
        "div.row",
        {},
        button(".step", "−", step(-1), { "aria-label": say("fewer") }),
        button(".step", "+", step(1), { "aria-label": say("oneMore") }),
        special &&
          button(
            "",
            say(special === "pure" ? "pure" : "wild"),
            () => pick({ mark: picked.mark ? "" : special }),
            { "aria-pressed": Boolean(chosen.mark) },
          ),
        button(".primary.grow.bid", [say("bid"), claim(chosen)], move(chosen.line)),
      ),
    ],
    h(
      "div.row.even.apart",
      {},
      button(".danger", say("challenge"), move("challenge")),
      legal.includes("double") && button(".danger", say("double"), move("double")),
    ),
  ];
}
