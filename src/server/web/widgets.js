// The controls and labels that several screens use.

import { h } from "./dom.js";
import { isSettling, redraw, state } from "./state.js";
import { say } from "./words.js";

/** @import { Attributes, Child } from "./dom.js" */

/**
 * It stays focusable while it is off, so that a keyboard does not lose its place between turns.
 * @param {string} classes As in `.primary.wide`.
 * @param {Child} label
 * @param {(() => unknown) | null | false} act Nothing, if it is off.
 * @param {Attributes} [attributes]
 */
export function button(classes, label, act, attributes = {}) {
  const onclick = () => {
    if (!act || isSettling()) return;
    act();
    redraw();
  };
  const off = !act ? "off" : isSettling() && "settling";
  return h(
    `button${classes}`,
    { type: "button", onclick, "aria-disabled": Boolean(off), "data-off": off, ...attributes },
    label,
  );
}

/** @param {string} classes @param {Child} label @param {string} place @param {Attributes} [attributes] */
export function link(classes, label, place, attributes = {}) {
  const onclick = (/** @type {Event} */ event) => {
    if (isSettling()) event.preventDefault();
  };
  return h(
    `a.button${classes}`,
    { href: `#${place}`, onclick, "aria-disabled": isSettling(), ...attributes },
    label,
  );
}

/** @param {string} name @param {(fields: FormData, submitter: string) => unknown} submit @param {...Child} children */
export function form(name, submit, ...children) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    submit(
      new FormData(/** @type {HTMLFormElement} */ (event.target)),
      event.submitter?.getAttribute("value") ?? "",
    );
  };
  return h("form.stack", { onsubmit, "data-key": name }, children);
}

/** A value has no spaces, since it becomes one word of a line. @param {string} label @param {Attributes} attributes */
export function field(label, attributes) {
  const plain = { pattern: "\\S*", title: say("noSpaces"), autocapitalize: "none", spellcheck: "false" };
  return h("label.field", {}, h("span", {}, label), h("input", { ...plain, ...attributes }));
}

/** @param {string} title @param {...Child} children */
export function panel(title, ...children) {
  return h("section.panel", { "data-key": title }, h("h2", {}, title), children);
}

/** @param {string} title @param {string} [back] */
export function heading(title, back = "") {
  return h("div.heading", {}, link(".quiet", "‹", back, { "aria-label": say("back") }), h("h1", {}, title));
}

/** @param {Child[]} items @param {string} whenEmpty */
export function rows(items, whenEmpty) {
  return items.length
    ? h(
        "ul.rows",
        {},
        items.map((item) => h("li", {}, item)),
      )
    : h("p.dim", {}, whenEmpty);
}

/** @param {Child} title @param {Child} detail */
export function summary(title, detail) {
  return h("div.grow", {}, h("strong", {}, title), h("small", {}, detail));
}

/** @param {string | false | null | undefined} text */
export function tag(text) {
  return text && h("span.tag", {}, text);
}

/** @param {Paged} list @param {string} place What comes before the page's number in the address. */
export function pager({ page, pages }, place) {
  if (pages < 2) return null;
  return h(
    "div.row.pager",
    {},
    page > 1 && link("", say("previous"), `${place}${page - 1}`),
    h("span", {}, `${page} / ${pages}`),
    page < pages && link("", say("next"), `${place}${page + 1}`),
  );
}

/** @param {Reply | null} reply One that has not come, or is a refusal. */
export function placeholder(reply) {
  return h("p.dim", {}, reply?.text ?? say("loading"));
}

/** A variant goes by its own name. @param {{game: string, options?: Options}} table */
export function titleOf({ game, options = {} }) {
  const about = state.games[game];
  const isPlayed = (/** @type {About["variants"][0]} */ { key, value }) => spell(options[key]) === value;
  return about?.variants.find(isPlayed)?.title ?? about?.title ?? game;
}

/** As a line has it. @param {Value | undefined} value */
export function spell(value) {
  return value === true ? "on" : value === false ? "off" : String(value ?? "");
}

/** @param {number} deadline */
export function secondsUntil(deadline) {
  return Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
}

/** The first line of some narration, with the rest only if that line leads up to it. @param {string} [text] */
export function gist(text = "") {
  const [first, ...rest] = text.trim().split(/\s*\n\s*/);
  return /[:：]$/.test(first) ? `${first} ${rest.join(", ")}` : first;
}
