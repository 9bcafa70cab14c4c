// Running a plan and telling how it ended, also when the page was reloaded meanwhile.

import { post } from "./api.js";
import { counted, tr } from "./language.js";
import { followLog } from "./log.js";
import { memory } from "./memory.js";
import { forgetThumbnails } from "./pictures.js";
import { withProgress } from "./progress.js";
import { readAlong } from "./report.js";
import { add, clearTranscript, say } from "./transcript.js";
import { reveal } from "./tree/tree.js";

export const needsSaySo = (plan) => plan.needsConsent || memory.clova;

/** A request whose reply can be asked for again after a reload, by its `key`. */
export async function send(path, body, { signal, about, key = crypto.randomUUID() }) {
  memory.unanswered = { path, body, key, about };
  try {
    const reply = await post(path, body, { signal, key });
    memory.unanswered = null;
    return reply;
  } catch (error) {
    // Firefox breaks off a request before it says that the page is going.
    if (error.ruleId !== "disconnected") memory.unanswered = null;
    throw error;
  }
}

export function run(plan) {
  const count = plan.functions.length;
  if (memory.clova) {
    const commands = counted(count, "command");
    say(
      "clova",
      tr(`[CLOVA] Running ${commands}...`, `[CLOVA] ${count}개 명령어 실행을 서버에 요청합니다...`),
    );
  }
  const isAnnounced = count > 1 || needsSaySo(plan);
  // What was typed exactly, and alone, is on the screen already.
  return confirm(plan.planId, { isAnnounced, headed: isAnnounced || plan.planner !== "exact" });
}

/** It names no plan, so that a reload can only hear of work, and never start it. */
export const goOnRunning = (about, key) => confirm("-", about, key);

async function confirm(planId, about, key) {
  const done = await withProgress(tr("Running...", "실행 중..."), () =>
    send("nlp/confirm", { planId, reports: true }, { about, key }),
  );
  const [first] = done.results;
  const isLog = done.totalCount === 1 && first.command === "log";
  // First, as the reader takes room from the transcript.
  if (matchMedia("(width >= 820px)").matches) readAlong(done.results.at(-1));
  for (const result of done.results) {
    const { changes = [], screen } = result.report.data;
    if (changes.length) forgetThumbnails();
    reveal(changes);
    if (result.success && result.report.tool === "history" && result.args === "clear") {
      memory.typed = [];
    }
    if (screen === "clear") clearTranscript();
    else if (!isLog && (result.success || !done.stopped)) {
      const failure = !result.success && result.report.findings.at(-1);
      add({ type: "result", ...result, headed: about.headed, report: undefined, failure });
    }
  }
  if (done.stopped) say("warning", done.stopped);
  else if (about.isAnnounced || !done.allSuccess) {
    add({ type: "ending", ...done, results: [], speaker: memory.clova ? "CLOVA" : "sayso" });
  }
  if (isLog) await followLog(first.args);
}
