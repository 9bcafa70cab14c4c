// Any command's report, as text and tables. Nothing here knows a particular command.

import { h, withCode } from "./dom.js";
import { number, sizeText, tr } from "./language.js";
import { word } from "./words.js";

const PORTION = 100;
const SHORT_CELL = 16; // characters that are not wrapped
const FINDINGS_AS_LINES = 3;

const isRecord = (value) => typeof value === "object" && value !== null;

export function reportView({ output, page, changed, report: { data, findings, summary } }) {
  const lists = Object.values(data).filter((value) => Array.isArray(value) && isRecord(value[0]));
  const tabled = output.includes("└── ") ? [] : lists; // a drawing says more than its table
  const told = findings.map(({ message }) => ({ message }));
  const [before, after] = linesAround(output, [...tabled, told].flat());
  // Other output may be a file's contents, which is shown just as it is.
  const isRemark = (lines) => (changed || before !== output) && !lines.includes("\n");
  const text = (lines) => lines && (isRemark(lines) ? h("p", withCode(lines)) : h("pre", lines));
  const unlisted = summary.error + summary.warning + summary.info - findings.length;
  return [
    text(before),
    tabled.map(recordTable),
    findings.length > FINDINGS_AS_LINES ? findingTable(findings) : findingLines(findings),
    unlisted > 0 &&
      h("p.note", tr(`… and ${number(unlisted)} more findings`, `… 외 ${number(unlisted)}건`)),
    text(after),
    page &&
      h(
        "a.button",
        { href: page, target: "_blank", rel: "noopener" },
        tr("Open as a page", "페이지로 열기"),
      ),
    before !== output &&
      h("details", h("summary", tr("As plain text", "글로 보기")), h("pre", output)),
  ];
}

/** The output words the records too. What it says before the first and after the last is kept. */
function linesAround(output, records) {
  const marks = new Set(
    records
      .slice(0, PORTION)
      .concat(records.slice(-PORTION))
      .flatMap((record) => Object.entries(record))
      .filter(([key, value]) => typeof value === "string" && value && key !== "type")
      .map(([, value]) => value.split("/").at(-1).trim()),
  );
  const patterns = [...marks].filter(Boolean).map((mark) => ` ${mark} `);
  const isRecordLine = (line) => {
    const spaced = [` ${line} `, ` ${line.replaceAll("/", " ")} `];
    return (
      !line.startsWith("…") && patterns.some((mark) => spaced.some((one) => one.includes(mark)))
    );
  };
  const lines = output.split("\n");
  const first = lines.findIndex(isRecordLine);
  if (first < 0) return [output, ""];
  const kept = [lines.slice(0, first), lines.slice(lines.findLastIndex(isRecordLine) + 1)];
  return kept.map((part) => part.join("\n").trim());
}

const badge = (severity) => h(`span.badge.${severity}`, word(severity));

/** A difference between two versions has an old and a new value, neither of them wrong. */
const valueNames = (id) =>
  /_(added|removed|changed|moved|renamed)$/.test(id) ? ["before", "after"] : ["expected", "actual"];

const findingText = ({ rule_id, message, expected, actual, suggestion }) => [
  withCode(message),
  ![expected, actual].every((value) => message.includes(value)) &&
    h(
      "span.aside",
      `${word(valueNames(rule_id)[0])} `,
      h("b", expected || "-"),
      ` · ${word(valueNames(rule_id)[1])} `,
      h("b", actual || "-"),
    ),
  suggestion && h("span.aside", "→ ", withCode(suggestion)),
];

export const findingLines = (findings) =>
  findings.map((one) => {
    const place = !one.message.includes(one.location) && `${one.location}: `;
    return h("p.finding", badge(one.severity), " ", place, findingText(one));
  });

const findingTable = (findings) =>
  table(
    ["severity", "location", "message"].map((key) => h("th", word(key))),
    findings,
    (one) => [
      h("td", badge(one.severity)),
      h("td", one.location, h("span.aside", one.field)),
      h("td", findingText(one)),
    ],
  );

/** A column for each key that has a plain value in some record. */
function recordTable(records) {
  const isPlain = (value) => value !== "" && value !== null && !isRecord(value);
  const keys = [...new Set(records.flatMap(Object.keys))];
  const columns = keys.filter((key) => records.some((one) => key in one && isPlain(one[key])));
  const align = (key) => typeof records[0][key] === "number" && { class: "number" };
  const cells = (record) =>
    columns.map((key) => {
      const text = cellText(record, key);
      return h(text.length > SHORT_CELL ? "td" : "td.short", align(key), text);
    });
  return table(
    columns.map((key) => h("th", align(key), word(key))),
    records,
    cells,
  );
}

function table(heads, items, cells) {
  const body = h("tbody");
  const more = inPortions(body, items, (item) => h("tr", cells(item)));
  return h("div.table", { tabindex: 0 }, h("table", h("thead", h("tr", heads)), body), more);
}

function cellText(record, key) {
  const value = record[key] ?? "";
  if (key === "type") return word(value);
  if (typeof value === "boolean") return value ? tr("yes", "예") : "";
  if (typeof value !== "number") return String(value);
  if (key === "size") return value || record.type !== "folder" ? sizeText(value) : "";
  return Number.isInteger(value) ? number(value) : String(value);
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
