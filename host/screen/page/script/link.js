// The socket to the host. It comes back by itself; taps made while it is down are dropped, never queued.

const RETRY_MS = 1000;

/** The latest of each part that the host has sent. */
export const live = { view: { stage: "waiting" }, online: false };

let socket = null;
let retry = null;
let options = null;

export function connect(newOptions = options) {
  options = newOptions;
  clearTimeout(retry);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  const address = new URL(`live${options.query ?? ""}`, location.href);
  socket = new WebSocket(address.href.replace(/^http/, "ws"));
  live.online = false;
  socket.onmessage = (event) => {
    const news = JSON.parse(event.data);
    if (!live.online) for (const part in live) delete live[part]; // it may be another host by now
    Object.assign(live, news, { online: true, lost: false });
    options.onNews(news);
  };
  socket.onclose = () => {
    retry = setTimeout(connect, RETRY_MS);
    if (live.lost) return;
    Object.assign(live, { online: false, lost: true });
    options.onNews({ lost: true });
  };
}

export function send(message) {
  if (live.online) socket.send(JSON.stringify({ view: live.view.number, ...message }));
}

// After a sleep, a dead socket can look open for a long time.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && options) connect();
});
