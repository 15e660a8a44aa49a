// Keeps the display on. The browser lets go whenever the page is hidden, so it is asked again on return.

async function stayAwake() {
  if (document.hidden) return;
  try {
    await navigator.wakeLock.request("screen");
  } catch {
    // An old browser, or a battery saver: the game goes on regardless.
  }
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
