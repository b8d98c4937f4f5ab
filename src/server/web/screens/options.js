// A game's options as fields of a form, and the form as the words of a line.

import { h } from "../dom.js";
import { field, spell } from "../widgets.js";
import { say } from "../words.js";

/** @param {About} about @param {string} use `table`, `play` or `tournament`. */
export function optionsFor(about, use) {
  return about.options.filter(
    (spec) => spec.for.includes(use) && spec.type !== "lineup" && !["practice", "pace"].includes(spec.key),
  );
}

/** @param {OptionSpec} spec @param {About} about @param {Options} [current] */
export function optionField(spec, about, current = {}) {
  const { key: name, min, max } = spec;
  const value = spell(current[name] ?? spec.default);
  const label =
    about.variants.find(({ key }) => key === name) && spec.type === "choice" ? say("variant") : spec.about;
  if (spec.type === "number")
    return field(label, { name, type: "number", min, max, value, inputmode: "numeric" });
  if (spec.type === "password")
    return field(say("passwordToJoin"), { name, type: "password", autocomplete: "off" });
  const options = choices(spec, about)
    .filter(([choice]) => choice || !value)
    .map(([choice, text]) => h("option", { value: choice, selected: choice === value }, text));
  return h(
    "label.field",
    {},
    h("span", {}, spec.type === "character" ? say("character") : label),
    h("select", { name }, options),
  );
}

/** @param {OptionSpec} spec @param {About} about @returns {string[][]} Each value with its name. */
function choices(spec, about) {
  const unset = spec.default === null ? [["", say("usual")]] : [];
  if (spec.type === "character")
    return [...unset, ...about.characters.map((name, at) => [String(at + 1), name])];
  if (spec.type === "switch") return [...unset, ["off", say("off")], ["on", say("on")]];
  const isVariant = about.variants.some(({ key }) => key === spec.key);
  const title = (/** @type {string} */ value) =>
    about.variants.find((variant) => variant.value === value)?.title ?? about.title;
  return (spec.choices ?? []).map(({ value, name }) => [value, isVariant ? title(value) : name]);
}

/** Only those that differ from what they were. @param {FormData} fields @param {OptionSpec[]} specs @param {Options} [current] */
export function settings(fields, specs, current = {}) {
  const given = specs.map((spec) => ({ spec, value: String(fields.get(spec.key) ?? "") }));
  const changed = given.filter(
    ({ spec, value }) => value && value !== spell(current[spec.key] ?? spec.default),
  );
  return changed.map(({ spec, value }) => `${spec.key}=${value}`).join(" ");
}
