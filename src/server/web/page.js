// The server sends the lines that a terminal gets, and beside them lines that begin with MARK:
// one JSON object each, which `updates` acts on. Text only ever enters the page as text nodes.

const MARK = "\x1e";
const LINES_KEPT = 2000;
const LONGEST_RETRY_MS = 10000;
const HOLDS_PASSWORD = /^(\W*(?:register|signup|login|passw(?:or)?d|注册|註冊|登[录陆入錄]|[修變]?[改更]密[码碼])).+/i;

const WORDS = {
  en: { send: "Send", hint: "Type here; help lists the commands", invite: "Copy a link to table #", copied: "Link copied", lost: "Reconnecting…", again: "Connect again" },
  zh: { send: "发送", hint: "在这里输入，“帮助”查看命令", invite: "复制#号房间的链接", copied: "链接已复制", lost: "正在重连…", again: "重新连接" },
  tw: { send: "送出", hint: "在這裡輸入，「幫助」查看指令", invite: "複製#號房間的連結", copied: "連結已複製", lost: "正在重新連線…", again: "重新連線" },
};

const [log, buttons, form, input, status, invite] =
  ["log", "buttons", "form", "line", "status", "invite"].map((id) => document.getElementById(id));
const lang = /^zh-(tw|hk|mo|hant)/i.test(navigator.language) ? "tw" : /^zh/i.test(navigator.language) ? "zh" : "en";
const words = WORDS[lang];
const typed = [];
let recalled = 0;
let socket;
let reconnects = true;
let retryMs = 250;

const updates = {
  token: (token) => sessionStorage.setItem("token", token),
  lang: (chosen) => sessionStorage.setItem("lang", chosen),
  room(room) {
    invite.hidden = room === null;
    invite.href = `#join=${room}`;
    invite.textContent = words.invite.replace("#", room);
  },
  buttons: (list) => offer(list.map(([caption, line]) => [caption, () => send(line)])),
  bye: (willBeBack) => (reconnects = willBeBack),
};

function offer(choices) {
  const button = ([textContent, onclick]) => Object.assign(document.createElement("button"), { textContent, onclick });
  keepingPlace(() => buttons.replaceChildren(...choices.map(button)));
  buttons.scrollTop = 0;
}

// The log follows new lines unless its reader has scrolled back.
function keepingPlace(change) {
  const follows = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  change();
  if (follows) log.scrollTop = log.scrollHeight;
}

function show(line, className = "") {
  const row = Object.assign(document.createElement("div"), { className });
  const [plain, ...coloured] = line.split(/\x1b\[(\d+)m/);
  row.append(plain);
  for (let at = 0; at < coloured.length; at += 2) {
    row.append(Object.assign(document.createElement("span"), { className: `sgr${coloured[at]}`, textContent: coloured[at + 1] }));
  }
  keepingPlace(() => {
    log.append(row);
    if (log.childElementCount > LINES_KEPT) log.firstChild.remove();
  });
}

function masked(line) {
  const command = HOLDS_PASSWORD.exec(line.normalize("NFKC"))?.[1];
  return command ? `${command} ***` : line;
}

function send(line) {
  if (socket.readyState !== WebSocket.OPEN) return false;
  log.scrollTop = log.scrollHeight;
  show(`> ${masked(line)}`, "typed");
  socket.send(line);
  return true;
}

function followLink() {
  const room = /^#join=(\d+)$/.exec(location.hash)?.[1];
  if (room && send(`join ${room}`)) history.replaceState(null, "", location.pathname);
}

// A WebSocket that is refused does not say why, but the page's own address does.
async function explainRefusal() {
  const reply = await fetch(location.pathname).catch(() => null);
  if (reply?.status === 503) status.textContent = await reply.text();
}

function connect() {
  reconnects = true;
  const address = new URL("ws?page", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  socket.onopen = () => {
    status.textContent = "";
    retryMs = 250;
    updates.room(null);
    socket.send(sessionStorage.getItem("lang") ?? lang);
    const token = sessionStorage.getItem("token");
    if (token) socket.send(`resume ${token}`);
    followLink();
  };
  socket.onmessage = ({ data }) => {
    if (!data.startsWith(MARK)) return show(data);
    for (const [name, value] of Object.entries(JSON.parse(data.slice(1)))) updates[name]?.(value);
  };
  socket.onclose = () => {
    if (!reconnects) return offer([[words.again, () => (offer([]), connect())]]);
    offer([]);
    status.textContent = words.lost;
    explainRefusal();
    // Spread out, so that a restarted server is not met by everyone at once.
    setTimeout(connect, retryMs * (1 + Math.random()));
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  };
}

form.onsubmit = (event) => {
  event.preventDefault();
  if (!send(input.value)) return;
  if (input.value && masked(input.value) === input.value) typed.push(input.value);
  recalled = typed.length;
  input.value = "";
};

input.onkeydown = (event) => {
  // While an input method is choosing characters, Enter and the arrows are its own.
  if (event.isComposing || event.keyCode === 229) return;
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  recalled = Math.max(0, Math.min(typed.length, recalled + step));
  input.value = typed[recalled] ?? "";
};

invite.onclick = async (event) => {
  event.preventDefault();
  try {
    await navigator.clipboard.writeText(invite.href);
    show(`${words.copied}: ${invite.href}`, "typed");
  } catch {
    // A page that is not https has no clipboard.
    show(invite.href, "typed");
  }
};

window.onhashchange = followLink;
window.onresize = () => (log.scrollTop = log.scrollHeight);
document.documentElement.lang = { en: "en", zh: "zh-Hans", tw: "zh-Hant" }[lang];
document.getElementById("send").textContent = words.send;
input.placeholder = input.ariaLabel = words.hint;
connect();
