// A game's rules, which the server words for a terminal, set as paragraphs.

import { icon } from "./art.js";
import { h } from "./dom.js";

/** The drawings that stand for the letters of Richman's map. @type {Record<string, string>} */
const FIGURES = {
  "0-3": "level2",
  $: "mine",
  G: "gifts",
  M: "magic",
  P: "prison",
  "#": "block",
  "@": "bomb",
  T: "shop",
  S: "start",
  H: "hospital",
};

/** @param {string} text */
export function rules(text) {
  const paragraphs = text.split(/(?<=[.。])\n(?! )/).map((lines) => lines.replace(/\s*\n\s*/g, " "));
  const illustrate = (/** @type {string} */ paragraph) =>
    paragraph
      .split(/(^\S{1,3}(?= {2})|\b[TSH]\b)/)
      .map((part) => (Object.hasOwn(FIGURES, part) ? icon(FIGURES[part]) : part));
  return h(
    "div.prose",
    { tabindex: paragraphs.length > 1 && 0 },
    paragraphs.map((paragraph) => h("p", {}, illustrate(paragraph))),
  );
}
