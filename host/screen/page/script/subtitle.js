// The host's words. A long speech is shown a few sentences at a time, over and over.

const PIXELS_A_LETTER = 6.5;
const MOST_LETTERS = 180;
const MS_PER_LETTER = 65;

let speech = { text: "", since: 0 };
let timer = null;

export function subtitle(text, redraw) {
  if (text !== speech.text) speech = { text, since: performance.now() };
  clearTimeout(timer);
  const pages = paginate(text);
  if (pages.length === 1) return text;
  const duration = (page) => Math.max(page.length, 60) * MS_PER_LETTER;
  let elapsed = (performance.now() - speech.since) % pages.reduce((sum, page) => sum + duration(page), 0);
  const page = pages.find((one) => (elapsed -= duration(one)) < 0) ?? pages[0];
  timer = setTimeout(redraw, 20 - elapsed);
  return page;
}

function paginate(text) {
  const room = Math.min(innerWidth / PIXELS_A_LETTER, MOST_LETTERS);
  const pages = [""];
  for (const phrase of text.match(/.+?([.!?;] |$)/g) ?? []) {
    for (const piece of phrase.length > room ? phrase.match(/.+?(, |$)/g) : [phrase]) {
      if (pages.at(-1) && pages.at(-1).length + piece.length > room) pages.push("");
      pages[pages.length - 1] += piece;
    }
  }
  return pages;
}
