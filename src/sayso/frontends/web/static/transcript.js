// What has been said. Entries are plain data, so that a reload can draw them again.

import { byId, h, icon, show, withCode } from "./dom.js";
import { findingLines } from "./findings.js";
import { counted, tr } from "./language.js";
import { memory } from "./memory.js";
import { lineOf, reportView } from "./report.js";

const MOST_ENTRIES = 300;

const transcript = byId("transcript");

const errorLines = ({ message, suggestion }) => [
  h("p.error", "[ERROR] ", withCode(message)),
  suggestion?.trim() && h("p.note", withCode(suggestion)),
];

const VIEWS = {
  typed: ({ prompt, clova, line }) => [
    h(clova ? "span.prompt.clova" : "span.prompt", prompt),
    " ",
    line,
  ],
  said: ({ tone, text }) => h(`p.${tone}`, withCode(text)),
  findings: ({ findings }) => findingLines(findings),
  error: errorLines,
  refused: ({ functions, suggestion }) => [
    functions.map((step) => h("code.command", lineOf(step))),
    errorLines({ message: functions.find((step) => !step.isValid).validationError, suggestion }),
  ],
  result: (result) => [
    result.headed && h("code.command", icon(result.success ? "check" : "cross"), lineOf(result)),
    result.success ? reportView(result) : errorLines(result.failure),
  ],
  ending({ speaker, allSuccess, successCount, totalCount, errorMessage, unfinished }) {
    const commands = counted(totalCount, "command");
    if (allSuccess && unfinished) return h("p.warning", `[${speaker}] ${unfinished}`);
    if (allSuccess) {
      const done = tr(`Done: ${commands}`, `모든 명령어 실행 완료 (${totalCount}개)`);
      return h("p.success", `[${speaker}] ${done}`);
    }
    const howFar = tr(
      `${successCount} of ${commands} ran.`,
      `${totalCount}개 중 ${successCount}개를 실행했습니다.`,
    );
    return [h("p.error", `[${speaker} ERROR] ${errorMessage}`), h("p.note", howFar)];
  },
};

const view = (entry) => h(`div.entry.${entry.type}-entry`, VIEWS[entry.type](entry));

export function add(entry) {
  memory.entries = [...memory.entries, entry].slice(-MOST_ENTRIES);
  transcript.append(view(entry));
  if (transcript.childElementCount > MOST_ENTRIES) transcript.firstChild.remove();
  showLatest();
}

export function say(tone, text) {
  if (text) add({ type: "said", tone, text });
}

export function clearTranscript() {
  memory.entries = [];
  show(transcript);
}

export function restoreTranscript() {
  show(transcript, memory.entries.map(view));
  showLatest();
}

/** The end; but of an answer that is longer than the screen, its start. */
function showLatest() {
  const typed = [...transcript.querySelectorAll(".typed-entry")].at(-1);
  const start = transcript.lastChild?.matches(".result-entry") ? typed : transcript.lastChild;
  start?.scrollIntoView({ block: "start" });
}
