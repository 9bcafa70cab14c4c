// Any command's report, as text and tables. Nothing here knows a particular command.

import { h, withCode } from "./dom.js";
import { number, sizeText, tr } from "./language.js";

const PORTION = 200;
const FINDINGS_AS_LINES = 3;
// Keys and fixed values are never translated in a report. An unknown one is shown as it is.
const KOREAN = {
  actual: "실제", changes: "변경 수", command: "명령어", count: "개수", error: "오류", expected: "기대",
  field: "항목", file: "파일", files: "파일 수", folder: "폴더", icon: "아이콘", id: "번호", info: "참고",
  keep: "남김", kind: "종류", link: "링크", location: "위치", message: "내용", modified: "수정한 때",
  name: "이름", output: "결과", path: "경로", place: "위치", set: "묶음", severity: "심각도", size: "크기",
  source: "원본", state: "상태", status: "상태", suggestion: "제안", summary: "설명", text: "내용",
  time: "시각", title: "제목", type: "종류", undoable: "되돌리기 가능", warning: "경고",
};

const word = (key) => tr(key, Object.hasOwn(KOREAN, key) ? KOREAN[key] : key);
const isRecord = (value) => typeof value === "object" && value !== null;

export function reportView({ output, page, report: { data, findings, summary } }) {
  const lists = Object.values(data).filter((value) => Array.isArray(value) && isRecord(value[0]));
  const isDrawing = output.includes("└── ");
  const tabled = isDrawing ? [] : lists;
  const manyFindings = findings.length > FINDINGS_AS_LINES;
  const told = findings.map(({ message }) => ({ message }));
  const [before, after] = linesAround(output, [...tabled, told].flat());
  const unlisted = summary.error + summary.warning + summary.info - findings.length;
  return [
    before && h("pre", before),
    tabled.map(table),
    manyFindings ? table(findings.map(({ rule_id, ...shown }) => shown)) : findingLines(findings),
    unlisted > 0 && h("p.note", tr(`… and ${number(unlisted)} more findings`, `… 외 ${number(unlisted)}건`)),
    after && h("pre", after),
    page && h("a.button", { href: page, target: "_blank", rel: "noopener" }, tr("Open as a page", "페이지로 열기")),
    before !== output && h("details", h("summary", tr("As plain text", "글로 보기")), h("pre", output)),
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
    return !line.startsWith("…") && patterns.some((mark) => spaced.some((one) => one.includes(mark)));
  };
  const lines = output.split("\n");
  const first = lines.findIndex(isRecordLine);
  if (first < 0) return [output, ""];
  const kept = [lines.slice(0, first), lines.slice(lines.findLastIndex(isRecordLine) + 1)];
  return kept.map((part) => part.join("\n").trim());
}

export const findingLines = (findings) =>
  findings.map(({ severity, location, message, expected, actual, suggestion }) =>
    h(
      "p.finding",
      h(`span.badge.${severity}`, word(severity)),
      " ",
      !message.includes(location) && `${location}: `,
      withCode(message),
      ![expected, actual].every((value) => message.includes(value)) &&
        ` (${word("expected")}: ${expected || "-"}, ${word("actual")}: ${actual || "-"})`,
      suggestion && h("span.note", " → ", withCode(suggestion)),
    ),
  );

function table(records) {
  const filled = (value) => value !== "" && value !== null && !isRecord(value);
  const keys = new Set(records.flatMap((one) => Object.keys(one).filter((key) => filled(one[key]))));
  const columns = Object.keys(Object.assign({}, ...records.slice(0, PORTION))).filter((key) => keys.has(key));
  const align = (key) => typeof records[0][key] === "number" && { class: "number" };
  const row = (record) => h("tr", columns.map((key) => h("td", align(key), cell(record, key))));
  const head = h("tr", columns.map((key) => h("th", { scope: "col" }, align(key), word(key))));
  const body = h("tbody");
  return h("div.table", { tabindex: 0 }, h("table", h("thead", head), body), inPortions(body, records, row));
}

function cell(record, key) {
  const value = record[key] ?? "";
  if (key === "severity") return h(`span.badge.${value}`, word(value));
  if (key === "type") return word(value);
  if (typeof value === "boolean") return value && tr("yes", "예");
  if (typeof value !== "number") return String(value);
  if (key === "size") return (value > 0 || record.type !== "folder") && sizeText(value);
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
