// A document's blocks as elements: formatted text, tables, sheets and pictures, all from text nodes.

import { h, icon } from "../dom.js";
import { number, tr } from "../language.js";
import { picture } from "../pictures.js";

const TAGS = {
  bold: "b",
  italic: "i",
  struck: "s",
  sup: "sup",
  sub: "sub",
  note: "sup",
  math: "code",
  inserted: "ins",
  deleted: "del",
  hidden: "span.concealed",
  found: "mark",
};
const DEEPEST_INDENT = 6;
const NUMERIC = /^[-+(₩$]?\d[\d,.]*[%)원]?$/;

export const runsView = (runs) =>
  runs.map(({ text, looks }) => looks.reduce((inner, look) => h(TAGS[look], inner), text));

const VIEWS = {
  paragraph({ runs, heading, marker, depth }) {
    const sign = marker && h("span.marker", marker === "-" ? "•" : marker, " ");
    const element = heading
      ? h(`p.heading`, { role: "heading", "aria-level": Math.min(heading + 2, 6) })
      : h(marker ? "p.item" : "p");
    element.style.setProperty("--depth", Math.min(depth, DEEPEST_INDENT));
    element.append(sign || "", h("span", runsView(runs)));
    return element;
  },
  line: ({ runs }) => h("p.line", runsView(runs)),
  section: ({ title }) => h("p.section", title),
  aside: ({ title, blocks }) => h("div.beside", h("p.note", title), documentView(blocks)),
  picture: ({ image, alt }) =>
    image ? h("p", picture(image, alt || tr("Picture", "그림"))) : h("p.note", icon("image"), alt),
  table,
};

export const documentView = (blocks) =>
  blocks.map((block) => {
    const element = VIEWS[block.type](block);
    element.classList.toggle("target", Boolean(block.isTarget));
    return element;
  });

/** On a sheet, each cell has its address, by which findings name it. */
function table({ sheet, letters, rows }) {
  const isGrid = letters.length > 0;
  const cell = (row, { column, runs, blocks, across, down }) =>
    h(
      row.isHeader ? "th" : "td",
      { colspan: across, rowspan: down },
      isGrid && { "data-place": `${sheet}${sheet && "!"}${letters[column]}${row.number}` },
      NUMERIC.test(runs?.map(({ text }) => text).join("")) && { class: "number" },
      runs ? runsView(runs) : documentView(blocks),
    );
  const line = (row) =>
    h(
      `tr${row.isTarget ? ".target" : ""}${row.isHidden ? ".concealed" : ""}`,
      isGrid && h("th.edge", { scope: "row" }, number(row.number)),
      row.cells.map((one) => cell(row, one)),
    );
  const top = h("tr", h("td.edge"), letters.map((letter) => h("th.edge", letter)));
  return h(
    isGrid ? "div.grid.sheet" : "div.grid",
    { tabindex: isGrid ? undefined : 0 },
    h("table", isGrid && h("thead", top), h("tbody", rows.map(line))),
  );
}
