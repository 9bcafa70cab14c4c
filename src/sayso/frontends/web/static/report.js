// A result's blocks and findings. Nothing here knows a particular command, or reads its words.

import { h, withCode } from "./dom.js";
import { number, tr } from "./language.js";
import { word } from "./words.js";

const PORTION = 100;
const SHORT_CELL = 16; // characters that are not wrapped
const FINDINGS_AS_LINES = 3;

const BLOCKS = {
  message: ({ text, quiet }) => h(quiet ? "p.note" : "p", withCode(text)),
  document: ({ text }) => h("pre", text),
  table: dataTable,
  differences: ({ findings }) => differenceTable(findings),
  findings: ({ findings }) =>
    findings.length > FINDINGS_AS_LINES ? findingTable(findings) : findingLines(findings),
};

export const reportView = ({ blocks = [], page }) => [
  blocks.map((block) => BLOCKS[block.type](block)),
  page &&
    h(
      "a.button",
      { href: page, target: "_blank", rel: "noopener" },
      tr("Open as a page", "페이지로 열기"),
    ),
];

const badge = (severity) => h(`span.badge.${severity}`, word(severity));

const advice = (suggestion) => suggestion.trim() && h("span.aside", "→ ", withCode(suggestion));

const findingText = ({ message, expected, actual, suggestion }) => [
  withCode(message),
  ![expected, actual].every((value) => message.includes(value)) &&
    h(
      "span.aside",
      `${word("expected")} `,
      h("b", expected || "-"),
      ` · ${word("actual")} `,
      h("b", actual || "-"),
    ),
  advice(suggestion),
];

export const findingLines = (findings) =>
  findings.map((one) => {
    const place = !one.message.includes(one.location) && `${one.location}: `;
    return h("p.finding", badge(one.severity), " ", place, findingText(one));
  });

const heads = (...keys) => keys.map((key) => h("th", word(key)));

const placeCell = ({ location, field }) => h("td.place", location, h("span.aside", field));

const findingTable = (findings) =>
  table(heads("severity", "location", "message"), findings, (one) => [
    h("td", badge(one.severity)),
    placeCell(one),
    h("td", findingText(one)),
  ]);

const differenceTable = (findings) =>
  table(heads("location", "change", "before", "after"), findings, (one) => [
    placeCell(one),
    h("td", one.message, advice(one.suggestion)),
    h("td", one.expected && h("del", one.expected)),
    h("td", one.actual && h("ins", one.actual)),
  ]);

function dataTable({ columns, rows }) {
  const align = (at) => columns[at].numeric && { class: "number" };
  const cell = (text, at) => h(text.length > SHORT_CELL ? "td" : "td.short", align(at), text);
  return table(
    columns.map(({ title }, at) => h("th", align(at), title)),
    rows,
    (row) => row.map(cell),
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
