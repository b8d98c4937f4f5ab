// The narration, chat and the command line.

import { h } from "./dom.js";
import { send, sendTyped } from "./session.js";
import { redraw, settle, state } from "./state.js";
import { button, secondsUntil } from "./widgets.js";
import { say } from "./words.js";

/** What is typed is never shown again, but for commands that can be recalled. These hold a secret, and cannot. */
const MAY_HOLD_SECRET =
  /register|signup|login|pass|pw|mima|resume|注册|註冊|登[录陆入錄]|密[码碼]|口令|重[连連]/i;

const LINES_SPOKEN = 12;

/** @type {string[]} */
const typed = [];
let recalled = 0;
let isCommand = false;

export function drawer() {
  const lines = state.log.map(({ key, from, text }) =>
    h(from ? "p.said" : "p.told", { "data-key": key }, from && h("b", {}, h("bdi", {}, from), " "), text),
  );
  // A screen reader hears the narration even while the drawer is shut.
  if (!state.isDrawerOpen) return h("div.unseen", { role: "log" }, lines.slice(-LINES_SPOKEN));
  const mode = (/** @type {boolean} */ commands) => {
    const onclick = () => {
      isCommand = commands;
      redraw();
    };
    return h(
      "button",
      { type: "button", onclick, "aria-pressed": isCommand === commands },
      say(commands ? "command" : "chat"),
    );
  };
  const hint = say(isCommand ? "commandHint" : "chatHint");
  const input = h("input", {
    name: "line",
    "aria-label": hint,
    placeholder: hint,
    onkeydown: recall,
    autocomplete: "off",
    autocapitalize: "none",
    enterkeyhint: "send",
  });
  return h(
    "aside.drawer",
    { "aria-label": say("chat") },
    h("div.log", { role: "log", tabindex: 0, "aria-label": say("narration") }, lines),
    turnNotice(),
    h("div.row.even", {}, mode(false), mode(true)),
    h("form.row", { onsubmit: submit }, input, h("button.primary", {}, say("send"))),
  );
}

/** On a phone the drawer hides the table. */
function turnNotice() {
  const { table } = state;
  if (!table?.prompt) return null;
  const clock = table.deadline ? ` · ${say("seconds", secondsUntil(table.deadline))}` : "";
  const shut = () => {
    state.isDrawerOpen = false;
    settle();
  };
  return button(
    ".primary.to-table",
    say(table.deciding === null ? "betweenRounds" : "yourTurn") + clock,
    shut,
  );
}

/** A line that is refused stays in the field. @param {SubmitEvent} event */
async function submit(event) {
  event.preventDefault();
  const input = /** @type {HTMLInputElement} */ (
    /** @type {HTMLFormElement} */ (event.target).elements.namedItem("line")
  );
  const line = input.value.trim();
  if (!line) return;
  input.value = "";
  if (isCommand || line.startsWith("/")) {
    if (!MAY_HOLD_SECRET.test(line.normalize("NFKC"))) typed.push(line);
    recalled = typed.length;
    return sendTyped(line);
  }
  const reply = await send(`${state.entry && !state.table ? "shout" : "say"} ${line}`);
  if (reply.type === "error") input.value ||= line;
}

/** @param {KeyboardEvent} event */
function recall(event) {
  // While an input method is choosing characters, Enter and the arrows are its own.
  if (event.isComposing || event.keyCode === 229 || !isCommand) return;
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  recalled = Math.max(0, Math.min(typed.length, recalled + step));
  /** @type {HTMLInputElement} */ (event.target).value = typed[recalled] ?? "";
}
