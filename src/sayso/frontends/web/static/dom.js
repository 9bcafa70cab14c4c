// The one way that anything gets into the page. A string is always text, never markup.

const SVG = "http://www.w3.org/2000/svg";
// These could disguise a name: `exe.pdf` for `fdp.exe`.
const UNSAFE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

export const byId = (id) => document.getElementById(id);

const printable = (text) =>
  text
    .replaceAll("\r\n", "\n")
    .replace(UNSAFE, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** `h("p.error", { title }, "text", node)`. A function is a listener; false children are left out. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(element, content);
}

export const svg = (tag, ...content) => fill(document.createElementNS(SVG, tag), content);

function fill(element, content) {
  for (const part of content.flat(Infinity).filter(Boolean)) {
    if (part instanceof Node) element.append(part);
    else if (typeof part === "string") element.append(printable(part));
    else {
      for (const [name, value] of Object.entries(part)) {
        if (typeof value === "function") element.addEventListener(name, value);
        else if (value !== undefined) element.setAttribute(name, value);
      }
    }
  }
  return element;
}

export function show(element, ...content) {
  element.replaceChildren();
  fill(element, content);
}

/** Like `show`, but what is there stays if it is the same, and with it the focus and any click. */
export function showIfChanged(element, ...content) {
  const wanted = fill(element.cloneNode(), content);
  if (!wanted.isEqualNode(element)) element.replaceChildren(...wanted.childNodes);
}

export const icon = (name) =>
  svg(
    "svg",
    { class: `icon icon-${name}`, "aria-hidden": true },
    svg("use", { href: `/static/icons.svg#${name}` }),
  );

export const keyButton = (style, key, label, click) =>
  h(`button.${style}`, { type: "button", click }, h("kbd", key), " ", label);

/** Text in which `this` is something to type. */
export const withCode = (text) =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", part) : part));
