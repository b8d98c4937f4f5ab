// All that the page knows, and the call that has it drawn again.

/**
 * @typedef {object} Table
 * @property {Room} room
 * @property {unknown} view Null until a game begins.
 * @property {number | null} deciding
 * @property {number | null} deadline Of the turn, or of the start.
 * @property {Prompt | null} prompt
 * @property {boolean} hasMoved A move is on its way to the server.
 * @property {Happening[]} events Those of this round, or the latest.
 * @property {string[]} news What just happened, in words.
 * @property {Picked} picked
 */
/** @typedef {{count?: number, face?: number, mark?: string, cards?: number[], cell?: number}} Picked What has been chosen toward a move. */
/** @typedef {{table: Table, over: Over, rated?: Happening}} Ending */
/** @typedef {{title: string, text?: string, yes?: string, asksPassword?: boolean, answer?: (password: string) => void}} Question */
/** @typedef {{key: number, from?: string, text: string}} LogLine */

/** The browser may refuse storage, and the page then forgets on a reload. */
export const memory = {
  /** @param {string} key */
  get(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  /** @param {string} key @param {string} value */
  set(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch {}
  },
};

/** @returns {Lang} */
function firstLanguage() {
  const chosen = memory.get("lang");
  if (chosen === "en" || chosen === "zh" || chosen === "tw") return chosen;
  if (/^zh-(tw|hk|mo|hant)/i.test(navigator.language)) return "tw";
  return /^zh/i.test(navigator.language) ? "zh" : "en";
}

export const state = {
  lang: firstLanguage(),
  name: "",
  /** @type {"connecting" | "open" | "silent" | "lost" | "ended"} */
  link: "connecting",
  /** The server's own words for why the connection is not open. */
  linkText: "",
  /** @type {Record<string, About>} */
  games: {},
  /** @type {Table | null} */
  table: null,
  /** @type {Ending | null} The last game, until its result is dismissed. */
  ending: null,
  /** @type {(Board & {nextRoundAt: number | null}) | null} The tournament that the player is in. */
  entry: null,
  /** @type {{from: string, room: number, game: string} | null} */
  invitation: null,
  /** @type {Question | null} */
  question: null,
  /** @type {{text: string, until: number} | null} */
  toast: null,
  /** @type {LogLine[]} */
  log: [],
  unreadChat: 0,
  isDrawerOpen: false,
  /** Until then, the controls take no tap. */
  settlesAt: 0,
};

const LINES_KEPT = 300;
const TOAST_MS = 6000;
const TOAST_CHARS = 200;
const SETTLE_MS = 450;

let draw = () => {};
let isDue = false;

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** For when the controls change, so that no new choice comes under a finger that is still moving. */
export function settle() {
  state.settlesAt = Date.now() + SETTLE_MS;
  setTimeout(redraw, SETTLE_MS + 20);
  redraw();
}

export function isSettling() {
  return Date.now() < state.settlesAt;
}

/** @param {string | undefined} text */
export function toast(text) {
  const shown =
    text && [...text].length > TOAST_CHARS ? `${[...text].slice(0, TOAST_CHARS).join("")}…` : text;
  if (shown) state.toast = { text: shown, until: Date.now() + TOAST_MS };
  redraw();
}

/** @param {string | undefined} text @param {string} [from] */
export function note(text, from) {
  if (!text) return;
  state.log = [...state.log.slice(-LINES_KEPT), { key: (state.log.at(-1)?.key ?? 0) + 1, from, text }];
}

/** @param {Question | null} question */
export function ask(question) {
  state.question = question;
  settle();
}

/** @param {string} place The part of the address after `#`. */
export function go(place) {
  location.hash = place;
}
