// Shrinks what is marked `data-fit`, through its `--fit`, until nothing in it is cut off.

const SMALLEST = 0.3;

export function fitText() {
  for (const box of document.querySelectorAll("[data-fit]")) {
    let scale = 1;
    box.style.setProperty("--fit", scale);
    box.classList.remove("tight");
    while (overflows(box) && scale > SMALLEST) {
      scale *= 0.93;
      box.style.setProperty("--fit", scale);
      box.classList.toggle("tight", scale < 0.55); // from here on, a long name may break
    }
  }
}

// By layout, not by scroll size, which would count whatever an animation has moved.
function overflows(box) {
  const content = box.firstElementChild;
  return content.offsetHeight > box.clientHeight || content.offsetWidth > box.clientWidth;
}
