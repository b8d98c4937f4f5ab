// A guest's name, an account, and its ratings.

import { h } from "../dom.js";
import { lookUp, send } from "../session.js";
import { go, state, toast } from "../state.js";
import { button, field, form, heading, panel, placeholder, rows, summary, titleOf } from "../widgets.js";
import { say } from "../words.js";

export function account() {
  /** @type {(Reply & Stats) | null} */
  const stats = lookUp("stats");
  if (stats?.type !== "ok") return [heading(say("account")), placeholder(stats)];
  const scores = Object.entries(stats.games).map(([game, score]) => [
    summary(titleOf({ game }), say("wonOf", score.won + score.unrated_won, score.played + score.unrated)),
    score.played > 0 && h("strong", {}, rating(score)),
  ]);
  return [
    heading(state.name),
    stats.registered ? member() : guest(),
    panel(say("yourRecord"), rows(scores, "")),
  ];
}

/** @param {Score} score */
export function rating(score) {
  return `${score.rating}${score.provisional ? "?" : ""}`;
}

/** @param {string} label @param {string} name @param {string} autocomplete */
function passwordField(label, name, autocomplete) {
  return field(label, { name, type: "password", required: true, minlength: 6, autocomplete });
}

function guest() {
  const name = field(say("name"), { name: "name", required: true, autocomplete: "username" });
  const rename = (/** @type {FormData} */ fields) =>
    send(`name ${fields.get("name")}`).then((reply) => reply.type === "ok" && go(""));
  const enter = (/** @type {FormData} */ fields, /** @type {string} */ verb) =>
    send(`${verb} ${fields.get("name")} ${fields.get("password")}`).then(
      (reply) => reply.code === "wrong_password" && toast(say("wrongLogin")),
    );
  return [
    panel(
      say("playAsGuest"),
      form(
        "guest",
        rename,
        field(say("nickname"), { name: "name", required: true, autocomplete: "off" }),
        h("button", {}, say("rename")),
      ),
    ),
    panel(
      say("account"),
      h("p.dim", {}, say("whyRegister"), location.protocol !== "https:" && ` ${say("overheard")}`),
      form(
        "account",
        enter,
        name,
        passwordField(say("password"), "password", "current-password"),
        h(
          "div.row.even",
          {},
          h("button.primary", { value: "login" }, say("logIn")),
          h("button", { value: "register" }, say("register")),
        ),
      ),
    ),
  ];
}

function member() {
  const change = (/** @type {FormData} */ fields) =>
    send(`password ${fields.get("old")} ${fields.get("new")}`).then((reply) => toast(reply.text));
  return [
    h(
      "details.panel",
      {},
      h("summary", {}, say("changePassword")),
      form(
        "password",
        change,
        passwordField(say("oldPassword"), "old", "current-password"),
        passwordField(say("newPassword"), "new", "new-password"),
        h("button", {}, say("apply")),
      ),
    ),
    button("", say("logOut"), () => send("logout")),
  ];
}
