// A key presses the button that names it.

addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select") || !/^[a-z0-9]$/i.test(event.key)) return;
  const front = document.querySelector("dialog[open]") ?? document;
  const button = front.querySelector(`[aria-keyshortcuts~="${event.key.toLowerCase()}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
});
