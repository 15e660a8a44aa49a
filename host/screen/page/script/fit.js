// Shrinks text until all of it shows. Nothing is cut off, and no word is broken.

const CRAMPED = 0.55;
const SMALLEST = 0.3;

/** Whatever is marked `data-fit` shrinks as one, through its `--fit`. Classes tell how well that went. */
export function fitText() {
  for (const box of document.querySelectorAll("[data-fit]")) {
    let scale = 1;
    box.style.setProperty("--fit", scale);
    box.classList.remove("cramped");
    while (overflows(box) && scale > SMALLEST) {
      scale *= 0.93;
      box.style.setProperty("--fit", scale);
      box.classList.toggle("cramped", scale < CRAMPED);
    }
    box.classList.toggle("overfull", overflows(box));
  }
  fitNames(document);
}

/** All are measured before any is changed, which spares the browser a layout for each. */
export function fitNames(within) {
  const names = [...within.querySelectorAll(".name, .one-line")];
  for (const name of names) name.style.fontSize = "";
  const sizes = names
    .filter((name) => name.scrollWidth > name.clientWidth)
    .map((name) => [name, (parseFloat(getComputedStyle(name).fontSize) * name.clientWidth) / name.scrollWidth]);
  for (const [name, size] of sizes) name.style.fontSize = `${size * 0.97}px`;
}

// By layout, not by scroll size, which would count whatever an animation has moved.
function overflows(box) {
  const content = box.firstElementChild;
  return content.offsetHeight > box.clientHeight || content.offsetWidth > box.clientWidth;
}
