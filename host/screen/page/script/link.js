// The socket to the host. It comes back by itself; taps made while it is down are refused, never queued.
//
// The host sends a beat twice a second, and each message quotes the last one. So the host can refuse a message
// that was held up, and it does so before this page gives up: a tap that was given up on never lands later.

import { toast } from "./toast.js";
import { word } from "./words.js";

const RETRY_MS = 1000;
const STALL_MS = 4500; // longer than MAX_AGE_SECONDS in pages.py

/** The latest of each part that the host has sent. */
export const live = { view: { stage: "waiting" }, online: false };

const unanswered = new Map();
let sent = 0;
let socket = null;
let timer = null;
let options = null;

export function connect(newOptions = options) {
  options = newOptions;
  hangUp();
  const address = new URL(`live${options.query?.() ?? ""}`, location.href);
  socket = new WebSocket(address.href.replace(/^http/, "ws"));
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = lose;
  timer = setTimeout(lose, STALL_MS);
}

/** Resolves to the host's answer, once its effect is drawn. After a refusal, which is shown, to null. */
export function send(message) {
  if (!live.online) {
    toast(word("not_sent"));
    return Promise.resolve(null);
  }
  const answer = new Promise((resolve) => unanswered.set(++sent, resolve));
  signal(message, sent);
  options.onNews({ sending: true });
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
    if (answer.refusal) toast(answer.refusal);
    unanswered.get(answer.id)?.(answer.refusal ? null : answer);
    unanswered.delete(answer.id);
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
  if (isSending()) toast(word("not_answered"));
  for (const resolve of unanswered.values()) resolve(null);
  unanswered.clear();
}

// After a sleep, a dead socket can look open.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && options) connect();
});
