// The list above the input while a person types. Enter takes from it only what was chosen.

import { get, quietly } from "./api.js";
import { byId, h, show } from "./dom.js";
import { tr } from "./language.js";
import { memory } from "./memory.js";

const PAUSE_MS = 80;
const EARLIER_SHOWN = 3;

const list = byId("suggestions");
let offers = [];
let chosen = -1;
let timer;

export function suggest(input, take) {
  closeSuggestions();
  const text = input.value;
  if (!text.trim()) return;
  const mine = setTimeout(async () => {
    const found = (await get("suggestions", { text }).catch(quietly)) ?? [];
    if (timer !== mine) return;
    const earlier = memory.typed
      .filter((line) => line.startsWith(text) && line !== text)
      .filter((line) => !found.some((one) => one.text.trim() === line))
      .slice(-EARLIER_SHOWN)
      .map((line) => ({ text: line, label: line, meaning: tr("typed before", "전에 입력함") }));
    offers = [...found, ...earlier].map((one) => ({ ...one, take: () => take(one.text) }));
    draw();
  }, PAUSE_MS);
  timer = mine;
}

export function closeSuggestions() {
  clearTimeout(timer);
  [offers, chosen, timer] = [[], -1, undefined];
  draw();
}

/** What the key does to the list, or null if it is not the list's. */
export function suggestionTakes({ key, shiftKey }) {
  if (!offers.length || shiftKey) return null;
  const choose = (index) => () => {
    chosen = index % offers.length;
    draw();
  };
  const actions = {
    ArrowDown: choose(chosen + 1),
    ArrowUp: choose(Math.max(chosen, 0) + offers.length - 1),
    Tab: offers[Math.max(chosen, 0)].take,
    Enter: offers[chosen]?.take,
    Escape: closeSuggestions,
  };
  return actions[key] ?? null;
}

function draw() {
  const option = ({ label, meaning, take }, index) =>
    h(
      "li",
      { id: `suggestion-${index}`, role: "option", "aria-selected": index === chosen },
      { click: take, mousedown: (event) => event.preventDefault() }, // the input keeps the focus
      h("span.label", label),
      h("span.note", meaning),
      index === Math.max(chosen, 0) && h("kbd", { "aria-hidden": true }, "Tab"),
    );
  show(list, offers.map(option));
  list.hidden = !offers.length;
  list.children[chosen]?.scrollIntoView({ block: "nearest" });
  const input = byId("input");
  input.setAttribute("aria-expanded", !list.hidden);
  input.setAttribute("aria-activedescendant", chosen < 0 ? "" : `suggestion-${chosen}`);
}
