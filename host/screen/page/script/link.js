// The socket to the host. It comes back by itself; taps made while it is down are refused, never queued.
//
// The host sends a beat twice a second, and each message quotes the last one. So the host can refuse a message
// that was held up, and it does so before this page gives up: a tap that was given up on never lands later.
// Or it was the answer that got lost. So the next connection asks what became of each such tap.

import { dropRefusal, refuse } from "./toast.js";
import { word } from "./words.js";

const RETRY_MS = 1000;
const STALL_MS = 4500; // longer than MAX_AGE_SECONDS in pages.py

/** The latest of each part that the host has sent. */
export const live = { view: { stage: "waiting" }, online: false };

const page = crypto.getRandomValues(new Uint32Array(4)).join("-");
const unanswered = new Map();
const lost = new Map(); // unanswered when the connection went
let sent = 0;
let socket = null;
let timer = null;
let options = null;

export function connect(newOptions = options) {
  options = newOptions;
  hangUp();
  const query = new URLSearchParams({ page, lost: [...lost.keys()], ...options.query?.() });
  const address = new URL(`live?${query}`, location.href);
  socket = new WebSocket(address.href.replace(/^http/, "ws"));
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = lose;
  timer = setTimeout(lose, STALL_MS);
}

/** Resolves to the host's answer, once its effect is drawn. After a refusal, which is shown, to null. */
export function send(message) {
  if (!live.online) {
    refuse(word("not_sent"));
    return Promise.resolve(null);
  }
  const answer = new Promise((resolve) => unanswered.set(++sent, resolve));
  signal(message, sent);
  options.onNews({ sending: true });
  // An open sheet is asked for again whenever the game moves on, which is no new try.
  if (message.do !== "Open") answer.then((worked) => worked && dropRefusal());
  return answer;
}

/** For what needs no answer. */
export function signal(message, id = null) {
  if (live.online) socket.send(JSON.stringify({ id, view: live.view.number ?? 0, beat: live.beat, message }));
}

export function isSending() {
  return unanswered.size > 0;
}

function receive({ beat, answers = [], ...news }) {
  clearTimeout(timer);
  timer = setTimeout(lose, STALL_MS);
  if (!live.online) for (const part in live) delete live[part]; // it may be another host by now
  Object.assign(live, news, { beat, online: true, lost: false });
  for (const answer of answers) {
    if (answer.refusal) refuse(answer.refusal);
    for (const waiting of [unanswered, lost]) {
      waiting.get(answer.id)?.(answer.refusal ? null : answer);
      waiting.delete(answer.id);
    }
  }
  if (answers.length) news.sending = isSending();
  if (Object.keys(news).length) options.onNews(news);
}

function lose() {
  hangUp();
  timer = setTimeout(connect, RETRY_MS);
  live.lost = true;
  options.onNews({ lost: true });
}

function hangUp() {
  clearTimeout(timer);
  live.online = false;
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  if (isSending()) refuse(word("not_answered"));
  for (const [id, resolve] of unanswered) lost.set(id, resolve);
  unanswered.clear();
}

// After a sleep, a dead socket can look open.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && options) connect();
});
