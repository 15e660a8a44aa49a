// Builds elements, and brings the page in line with them without losing focus or restarting animations.
// Text only ever becomes text nodes.

import { isSending } from "./link.js";

const SVG_TAGS = new Set(["svg", "g", "path", "rect", "circle", "text"]);
const HANDLERS = ["onclick", "onchange", "onsubmit", "onkeydown", "onpointerdown"];

/** `h("p.note", {title: "…"}, "Hello")`. An element whose `key` changes is replaced, and so animates again. */
export function h(spec, attributes, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  const { key, style, class: more, ...rest } = attributes ?? {};
  element.key = key;
  if (style) element.style.cssText = style;
  element.classList.add(...classes, ...[more].flat().filter(Boolean));
  for (const [name, value] of Object.entries(rest)) {
    if (HANDLERS.includes(name)) element[name] = value;
    else if (present(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => present(child) && child !== ""));
  return element;
}

/** Text that shrinks to fit its place. */
export function name(text) {
  return h("bdi.name", null, text);
}

export function draw(parent, ...children) {
  const wanted = children.flat(Infinity).filter(Boolean);
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName || old.key !== node.key) old.replaceWith(node);
    else update(old, node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(old, node) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (old.data !== node.data) old.data = node.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = value; // the security policy forbids the attribute
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) old[name] = node[name];
  const { selectedIndex, checked } = node; // once touched, these no longer follow their attributes
  draw(old, [...node.childNodes]);
  if (isSending()) return; // the host has yet to hear of the change
  if (old.selectedIndex !== selectedIndex) old.selectedIndex = selectedIndex;
  if (old.checked !== checked) old.checked = checked;
}

function present(value) {
  return value !== null && value !== undefined && value !== false;
}
