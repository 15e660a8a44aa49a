// Shrinks text until all of it shows. Nothing is cut off, and a name is broken only where it
// would be too small to read.

const CRAMPED = 0.55;
const SMALLEST = 0.3;

/** Whatever is marked `data-fit` shrinks as one, through its `--fit`. Classes tell how well that went. */
export function fitText() {
  fitGives();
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

// Gaps keep the gives in their places only while all of them show. If they still do not, the list says so.
function fitGives() {
  for (const box of document.querySelectorAll(".gives")) {
    box.classList.remove("tight", "scrolls");
    for (const remedy of ["tight", "scrolls"]) box.classList.toggle(remedy, box.scrollHeight > box.clientHeight + 1);
  }
}

/** All are measured before any is changed, which spares the browser a layout for each. */
export function fitNames(within) {
  const names = [...within.querySelectorAll(".name, .one-line")];
  const least = parseFloat(getComputedStyle(document.body).getPropertyValue("--smallest-text")) || 0;
  for (const name of names) {
    name.style.fontSize = "";
    name.classList.remove("wrapped");
  }
  const sizes = names
    .filter((name) => name.scrollWidth > name.clientWidth)
    .map((name) => [name, (parseFloat(getComputedStyle(name).fontSize) * name.clientWidth) / name.scrollWidth]);
  for (const [name, size] of sizes) {
    name.style.fontSize = `${Math.max(size * 0.97, least)}px`;
    name.classList.toggle("wrapped", size * 0.97 < least);
  }
}

// By layout, not by scroll size, which would count whatever an animation has moved.
function overflows(box) {
  const content = box.firstElementChild;
  return content.offsetHeight > box.clientHeight || content.offsetWidth > box.clientWidth;
}
