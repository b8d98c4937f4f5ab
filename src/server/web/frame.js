// What surrounds every screen: the header, notices, and the dialog.

import { icon } from "./art.js";
import { connect } from "./connection.js";
import { h } from "./dom.js";
import { rules } from "./rules.js";
import { speak, visit } from "./session.js";
import { ask, isSettling, redraw, state } from "./state.js";
import { button, field, form, link, titleOf } from "./widgets.js";
import { say } from "./words.js";

const LANGUAGES = { en: "EN", zh: "简体", tw: "繁體" };

export function header() {
  const choose = (/** @type {Event} */ event) =>
    speak(/** @type {Lang} */ (/** @type {HTMLSelectElement} */ (event.target).value));
  const languages = Object.entries(LANGUAGES).map(([value, name]) =>
    h("option", { value, selected: value === state.lang }, name),
  );
  const toggle = () => {
    Object.assign(state, { isDrawerOpen: !state.isDrawerOpen, unreadChat: 0 });
    redraw();
  };
  const unread = state.unreadChat > 0 && h("span.count", {}, Math.min(state.unreadChat, 99));
  return h(
    "header",
    {},
    link(".brand", [icon("lamp"), say("tavern")], ""),
    h("select", { onchange: choose, "aria-label": "Language 语言", "data-key": state.lang }, languages),
    state.table?.room.state !== "playing" &&
      link(".quiet", icon("person"), "account", { "aria-label": say("account") }),
    h(
      "button.quiet.talk",
      { onclick: toggle, "aria-label": say("chat"), "aria-expanded": state.isDrawerOpen },
      icon("chat"),
      unread,
    ),
  );
}

export function notices() {
  const { link: status, linkText, toast, invitation } = state;
  const warning =
    status !== "open" &&
    h(
      "p.warning",
      {},
      h("span.grow", {}, linkText || say(status)),
      status === "ended" && button("", say("reconnect"), connect),
    );
  const invited =
    invitation &&
    h(
      "p.invitation",
      {},
      h("span.grow", {}, say("invites", invitation.from, titleOf(invitation))),
      button(".primary", say("goIn"), () => {
        state.invitation = null;
        visit(invitation.room);
      }),
      button(".quiet", say("notNow"), () => Object.assign(state, { invitation: null })),
    );
  return h(
    "div.notices",
    { role: "status" },
    warning,
    invited,
    toast && toast.until > Date.now() && h("p.toast", {}, toast.text),
  );
}

export function dialog() {
  const { question } = state;
  if (!question) return null;
  const { title, text, yes, asksPassword, answer } = question;
  const submit = (/** @type {FormData} */ fields) => {
    if (isSettling() && !asksPassword) return;
    ask(null);
    answer?.(String(fields.get("password") ?? ""));
  };
  const confirms = yes && h("button.primary", { "aria-disabled": isSettling() }, yes);
  return h(
    "dialog",
    { oncancel: () => ask(null), "aria-label": title, "data-key": `${title} ${text}` },
    form(
      "question",
      submit,
      h("h2", {}, title),
      text && rules(text),
      asksPassword &&
        field(say("password"), { name: "password", type: "password", required: true, autocomplete: "off" }),
      h(
        "div.row.even",
        {},
        button("", say(yes ? "cancel" : "close"), () => ask(null)),
        confirms,
      ),
    ),
  );
}
