// Keeps the display on. The browser lets go whenever the page is hidden, so it is asked again on return.
// Safari says no until the page has been touched.

let lock = null;

async function stayAwake() {
  if (document.hidden || (lock && !lock.released)) return;
  try {
    lock = await navigator.wakeLock.request("screen");
  } catch {
    // An old browser, or a battery saver: the game goes on regardless.
  }
}

for (const name of ["visibilitychange", "click", "keydown"]) document.addEventListener(name, stayAwake);
stayAwake();
