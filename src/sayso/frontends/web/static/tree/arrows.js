// An arrow in the margin for each route, from the rows that leave to the rows that arrive.

import { byId, show, svg } from "../dom.js";

const MOST_ARROWS = 12;
const NEAREST_LANE = 20;
const LANES_WIDTH = 24;

/** `elementsOf` maps a group to its rows on the screen. */
export function drawArrows(routes, elementsOf) {
  const arrows = routes
    .filter((route) => route.every((group) => elementsOf.has(group)))
    .slice(0, MOST_ARROWS)
    .map((route) => {
      const rows = route.map((group) => elementsOf.get(group));
      return { fate: route[0].fate, rows: rows.flat(), ends: rows.map(span) };
    })
    .sort((one, other) => length(one) - length(other));
  const gap = Math.min(10, LANES_WIDTH / (arrows.length - 1));
  show(
    byId("arrows"),
    arrows.map((one, index) => arrow(one, NEAREST_LANE + index * gap)),
  );
}

function span(elements) {
  const last = elements.at(-1);
  const [top, bottom] = [elements[0].offsetTop, last.offsetTop + last.offsetHeight];
  return { top, bottom, middle: (top + bottom) / 2 };
}

const length = ({ ends: [from, to] }) => Math.abs(to.middle - from.middle);

function arrow({ fate, rows, ends: [from, to] }, lane) {
  const turn = Math.sign(to.middle - from.middle) * 8;
  const [y1, y2] = [from.middle, to.middle];
  const bracket = ({ top, bottom }) => `M2 ${top + 5}V${bottom - 5}`;
  const line = `M3 ${y1}H${lane - 8}q8 0 8 ${turn}V${y2 - turn}q0 ${turn} -8 ${turn}H8`;
  const drawn = svg(
    "g",
    { class: fate },
    svg("path", { class: "bracket", d: bracket(from) + bracket(to) }),
    svg("path", { class: "line", d: line }),
    svg("path", { class: "head", d: `M5 ${y2}l7 -4.5v9z` }),
  );
  for (const row of rows) {
    row.addEventListener("pointerenter", () => drawn.classList.add("pointed"));
    row.addEventListener("pointerleave", () => drawn.classList.remove("pointed"));
  }
  return drawn;
}
