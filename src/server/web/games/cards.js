// Liar's Cards: the revolvers, the cards on the table, and a hand to tap.

import { card, revolver } from "../art.js";
import { h, times } from "../dom.js";
import { button } from "../widgets.js";
import { say } from "../words.js";
import { latest, place, places } from "./seats.js";

/** @import { Drawing, Scene } from "./scene.js" */

/** @param {Scene} scene @returns {Drawing} */
export function drawCards(scene) {
  const view = /** @type {CardsView} */ (scene.view);
  const shots = /** @type {Shot[]} */ (scene.events.filter(({ event }) => event === "shot"));
  const players = shots.at(-1)?.players ?? view.players;
  const seat = (/** @type {number} */ at) => {
    const { alive, cards, shots: tried } = players[at];
    const shown = /** @type {Partial<CardsView> | undefined} */ (scene.own[at])?.hand;
    const hand = shown
      ? h(
          "span.fan.open",
          {},
          shown.map((rank) => card(rank)),
        )
      : h(
          "span.fan",
          { role: "img", "aria-label": say("cardsHeld", cards) },
          times(cards, () => card(null)),
        );
    return place(scene, at, { isOut: !alive }, revolver(tried), alive && hand);
  };
  const target = h("div.target", {}, card(view.target), h("small", {}, say("target")));
  return {
    board: [
      places(scene, seat),
      h(
        "div.felt.split",
        {},
        target,
        h("div.pile", {}, shots.length > 0 ? showdown(scene, shots) : lastPlay(view, scene)),
      ),
    ],
    controls: shots.length === 0 && hand(scene, view.hand ?? []),
    isOut: scene.you.every((at) => !players[at].alive),
  };
}

/** @param {CardsView} view @param {Scene} scene */
function lastPlay({ play, target, devil }, scene) {
  if (!play) return [h("p", {}, say("noPlay")), h("small", {}, say(devil ? "devilIsAbout" : "jokersCount"))];
  return [
    h(
      "div.row.tight",
      { "data-key": `${play.seat} ${play.count}` },
      times(play.count, () => card(null, ".laid")),
    ),
    h("p", {}, say("claims", scene.seats[play.seat].name, play.count, target)),
  ];
}

/** @param {Scene} scene @param {Shot[]} shots */
function showdown(scene, shots) {
  /** @type {CardsReveal | undefined} */
  const reveal = latest(scene, "reveal");
  const shot = (/** @type {Shot} */ { seat, shots: tried, dead }) =>
    h(
      `p.shot${dead ? ".fatal" : ""}`,
      {},
      revolver(tried, ".spins"),
      say(dead ? "bang" : "click", scene.seats[seat].name),
    );
  return [
    reveal && [
      h(
        "div.row.tight",
        {},
        reveal.cards.map((rank) => card(rank, ".laid")),
      ),
      h(
        "strong.verdict",
        {},
        say(reveal.loser === reveal.player ? "lied" : "toldTruth", scene.seats[reveal.player].name),
      ),
    ],
    shots.map(shot),
  ];
}

/** @param {Scene} scene @param {string[]} ranks */
function hand({ legal, picked, pick, move }, ranks) {
  if (ranks.length === 0) return null;
  const chosen = picked.cards ?? [];
  // A hand is in the order that `legal` spells a play in.
  const spell = (/** @type {number[]} */ places) => ranks.filter((_, at) => places.includes(at)).join("");
  const tap = (/** @type {string} */ rank, /** @type {number} */ at) => {
    const cards = chosen.includes(at) ? chosen.filter((other) => other !== at) : [...chosen, at];
    const isPossible = legal.length > 0 && (cards.length === 0 || legal.includes(spell(cards)));
    return button(".held", card(rank), isPossible && (() => pick({ cards })), {
      "aria-pressed": chosen.includes(at),
    });
  };
  return [
    h("div.row.hand", { role: "group", "aria-label": say("yourHand") }, ranks.map(tap)),
    h(
      "div.row.even.wide-apart",
      {},
      button(".danger", say("challenge"), move("challenge")),
      button(
        ".primary",
        chosen.length ? say("playCards", chosen.length) : say("pickCards"),
        move(spell(chosen)),
      ),
    ),
  ];
}
