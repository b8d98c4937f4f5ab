// The duel: two fighters, the cards that they last played, and a hand that says what each card does.

import { icon } from "../art.js";
import { h } from "../dom.js";
import { button } from "../widgets.js";
import { say } from "../words.js";
import { place } from "./seats.js";

/** @import { Drawing, Scene } from "./scene.js" */

/** By id, from 1. */
const FIGURES =
  "sword shield heart deck eye bolt swap eye magic magic sword drop skull shield bolt swap".split(" ");
/** @type {Record<string, Parameters<typeof say>[0]>} */
const QUESTIONS = {
  toDefend: "toDefend",
  toRob: "toRob",
  toBeRobbed: "toBeRobbed",
  toTrade: "toTrade",
  toAdd: "toAdd",
};

/** @param {Scene} scene @returns {Drawing} */
export function drawDuel(scene) {
  const view = /** @type {DuelView} */ (scene.view);
  const { cards } = /** @type {{cards: DuelCard[]}} */ (scene.about.pieces);
  const find = (/** @type {string} */ id) => cards[Number(id) - 1];
  const fighter = (/** @type {number} */ at, /** @type {Side} */ { life, poison, hand, deck_left }) => {
    const stat = (/** @type {string} */ figure, /** @type {string} */ text) =>
      h(`span.stat.${figure}`, {}, icon(figure), text);
    const seat = scene.seats[at];
    const shown = /** @type {Partial<DuelView> | undefined} */ (scene.own[at])?.player?.hand;
    return place(
      scene,
      at,
      { isOut: life <= 0, name: `${scene.about.characters[seat.character ?? 0]} · ${seat.name}` },
      stat("heart", say("life", Math.max(life, 0))),
      poison > 0 && stat("drop", say("poison", poison)),
      stat("deck", say("handAndDeck", Array.isArray(hand) ? hand.length : hand, deck_left)),
      h("meter", {
        value: Math.max(life, 0),
        max: Math.max(view.player.life, view.enemy.life, 20),
        "aria-hidden": true,
      }),
      Array.isArray(shown) && h("small", {}, shown.map((id) => find(id).name).join(" · ")),
    );
  };
  const played = (/** @type {number} */ at) => {
    const id = view.used[at].at(-1);
    return h(
      "div.played",
      { "data-key": `${at} ${view.used[at].length}` },
      h("small", {}, say("lastPlayed", scene.seats[at].name)),
      id ? h("div.spell", {}, face(find(id))) : "—",
    );
  };
  const other = 1 - view.seat;
  return {
    board: [
      h("ul.seats.single", {}, fighter(other, view.enemy)),
      h("div.felt.split", {}, played(other), played(view.seat)),
      h("ul.seats.single", {}, fighter(view.seat, view.player)),
    ],
    controls: Array.isArray(view.player.hand) && choices(scene, view, view.player.hand, find),
  };
}

/** @param {DuelCard} card @param {number} [copies] @param {boolean} [isAnswer] */
function face({ id, name, effect, answer }, copies = 1, isAnswer = false) {
  return [
    h("strong", {}, icon(FIGURES[Number(id) - 1]), name, copies > 1 && ` ×${copies}`),
    h("small", {}, (isAnswer && answer) || effect),
  ];
}

/** @param {Scene} scene @param {DuelView} view @param {string[]} hand @param {(id: string) => DuelCard} find */
function choices({ legal, move }, { action = "", value, offered }, hand, find) {
  const isAnswer = action === "toDefend" || action === "toBeRobbed";
  const pool = value?.enemy_card ?? value?.cards ?? hand;
  const ids = [...new Set(pool)]
    .filter((id) => !isAnswer || legal.includes(id))
    .sort((one, other) => Number(one) - Number(other));
  const spell = (/** @type {string} */ id) =>
    button(".spell", face(find(id), pool.filter((held) => held === id).length, isAnswer), move(id), {
      "data-key": id,
    });
  return [
    QUESTIONS[action] &&
      h(
        "p.question",
        {},
        offered ? say("tradeFor", find(offered).name) : say(QUESTIONS[action], value?.damage ?? 0),
      ),
    h("div.spells", { role: "group", "aria-label": say("yourHand") }, ids.map(spell)),
    button("", say(isAnswer ? "letItHappen" : "pass"), move("0")),
  ];
}
