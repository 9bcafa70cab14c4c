// A result's blocks and findings. Nothing here knows a particular command, or reads its words.

import { h, icon, withCode } from "./dom.js";
import { advice, badge, findingLines, findingText, placeText } from "./findings.js";
import { number, tr } from "./language.js";
import { documentView, runsView } from "./reader/blocks.js";
import { read } from "./reader/reader.js";
import { word } from "./words.js";

const PORTION = 100;
const SHORT_CELL = 16; // characters that are not wrapped
const FINDINGS_AS_LINES = 3;
const CELL_ADDRESS = /(^|!)[A-Z]+\d+$/;

const BLOCKS = {
  message: ({ text, quiet }) => h(quiet ? "p.note" : "p", withCode(text)),
  document: documentBlock,
  table: dataTable,
  differences: ({ findings }) => differenceTable(findings),
  findings: ({ findings }) =>
    findings.length > FINDINGS_AS_LINES
      ? findingTable(findings)
      : findingLines(findings, (one) => placeLink(one, findings)),
};

export const lineOf = (step) => `${step.command} ${step.args}`.trim();

export const reportView = ({ blocks = [], page }) => [
  blocks.map((block) => BLOCKS[block.type](block)),
  page &&
    h(
      "a.button",
      { href: page, target: "_blank", rel: "noopener" },
      tr("Open as a page", "페이지로 열기"),
    ),
];

/** Opens the document that a result shows, or the sheet that its findings are on. */
export function readAlong({ blocks = [] }) {
  for (const { type, formatted, isContinued, spot, findings } of blocks) {
    if (formatted && !isContinued) return read(spot);
    const first = type === "findings" && findings.find((one) => CELL_ADDRESS.test(one.spot?.place));
    if (first) return read(first.spot, findings, first);
  }
}

function documentBlock({ text, formatted, spot }) {
  const label = tr("Open in the reader", "문서 창에서 열기");
  return [
    formatted ? h("div.excerpt.document", { tabindex: 0 }, documentView(formatted)) : h("pre", text),
    spot && h("button.quiet", { click: () => read(spot) }, icon("document"), label),
  ];
}

const link = (text, click) => h("button.link", { click }, text);

const placeLink = (one, all) =>
  one.spot ? link(placeText(one), () => read(one.spot, all, one)) : placeText(one);

const heads = (...keys) => keys.map((key) => h("th", word(key)));

const findingTable = (findings) =>
  table(heads("severity", "location", "message"), findings, (one) => [
    h("td", badge(one.severity)),
    h("td.place", placeLink(one, findings), h("span.aside", one.field)),
    h("td", findingText(one)),
  ]);

/** A changed text is shown once, with what went and what came marked in it. */
const differenceTable = (findings) =>
  table(heads("location", "change"), findings, (one) => {
    const isTold = [one.expected, one.actual].every((value) => one.message.includes(value));
    return [
      h("td.place", placeLink(one, findings)),
      h(
        "td",
        !one.runsSayAll && h("p", one.message),
        (one.runsSayAll || !isTold) && h("p", runsView(one.runs)),
        advice(one.suggestion),
      ),
    ];
  });

function dataTable({ columns, rows, spots = [] }) {
  const align = (at) => columns[at].numeric && { class: "number" };
  const content = (text, at, spot) => {
    if (!spot || !text) return text;
    if (["file", "place"].includes(columns[at].kind)) return link(text, () => read(spot));
    const parts = spot.words ? text.split(spot.words) : [text];
    return parts.map((part, index) => [index > 0 && h("mark", spot.words), part]);
  };
  const cells = ([row, spot]) =>
    row.map((text, at) =>
      h(text.length > SHORT_CELL ? "td.long" : "td.short", align(at), content(text, at, spot)),
    );
  return table(
    columns.map(({ title }, at) => h("th", align(at), title)),
    rows.map((row, index) => [row, spots[index]]),
    cells,
  );
}

function table(titles, items, cells) {
  const body = h("tbody");
  const more = inPortions(body, items, (item) => h("tr", cells(item)));
  return h("div.table", { tabindex: 0 }, h("table", h("thead", h("tr", titles)), body), more);
}

/** Fills `parent` a portion at a time. Returns the button that brings the next one. */
export function inPortions(parent, items, view) {
  const next = () => {
    const start = parent.childElementCount;
    parent.append(...items.slice(start, start + PORTION).map(view));
    const left = number(items.length - parent.childElementCount);
    button.hidden = parent.childElementCount === items.length;
    button.textContent = tr(`Show more (${left} left)`, `더 보기 (${left}개 남음)`);
  };
  const button = h("button.quiet", { click: next });
  next();
  return button;
}
