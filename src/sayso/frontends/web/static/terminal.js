// The conversation: a line becomes a plan, the plan gets a say-so, and the result is told.

import { ApiError, get, post, quietly } from "./api.js";
import { planBox, questionBox } from "./dialogue.js";
import { counted, language, setLanguage, tr } from "./language.js";
import { followLog } from "./log.js";
import { memory } from "./memory.js";
import { showTab } from "./panel.js";
import { endOfWork, withProgress } from "./progress.js";
import { drawPrompt, focusPrompt, promptText } from "./prompt.js";
import { refresh } from "./surroundings.js";
import { add, clearTranscript, say } from "./transcript.js";
import { drawPlan, reveal } from "./tree/tree.js";
import { dismiss, isBusy } from "./waiting.js";

const LEAVE = ["exit", "quit", "종료", "나가기"];
// A second Enter this soon is a double tap, so no plan is on the screen yet for it to confirm.
const DOUBLE_TAP_MS = 350;

let turn = Promise.resolve();

const speaker = () => (memory.clova ? "CLOVA" : "sayso");
const needsSaySo = (plan) => plan.needsConsent || memory.clova;

/** A new line withdraws whatever waits for an answer. False when it cannot be taken now. */
function nextTurn(line, work) {
  if (isBusy()) return false;
  dismiss();
  turn = turn
    .then(async () => {
      if (line) add({ type: "typed", prompt: promptText(), clova: memory.clova, line });
      try {
        await work();
      } catch (error) {
        tellFailure(error);
      }
      drawPlan([]);
      await refresh().catch(quietly);
    })
    .catch(reportError);
  focusPrompt();
  return true;
}

export function submit(line) {
  const word = line.toLowerCase();
  if (word === "clova") return nextTurn(line, enterClova);
  return LEAVE.includes(word) ? nextTurn(line, leaveClova) : request(line);
}

export const request = (line) => nextTurn(line, async () => settle(await parse(line)));

/** After a reload, go on with the work that is running or the plan that waits. */
export async function resume() {
  const [{ waiting }, progress] = await Promise.all([refresh(), get("progress")]);
  if (progress) nextTurn("", awaitEarlierWork);
  else if (waiting) nextTurn("", () => settle(waiting));
}

async function awaitEarlierWork() {
  await withProgress(tr("Still working...", "아직 작업 중..."), endOfWork);
  const { waiting } = await refresh();
  if (waiting) return settle(waiting);
  say(
    "note",
    tr("It has ended. History shows what was done.", "끝났습니다. 작업 기록을 확인하세요."),
  );
}

async function enterClova() {
  memory.clova = true;
  drawPrompt();
  say(
    "clova",
    tr(
      "CLOVA AI mode is on. Leave it with 'exit'.",
      "CLOVA AI 모드 활성화. 'exit'으로 종료하세요.",
    ),
  );
  say("warning", (await get("session")).modelFirstNote);
}

function leaveClova() {
  if (!memory.clova)
    return say("note", tr("To leave, close this tab.", "끝내려면 이 탭을 닫으세요."));
  memory.clova = false;
  drawPrompt();
  say("clova", tr("[CLOVA] Left plain-language mode.", "[CLOVA] 자연어 모드가 종료되었습니다."));
}

async function parse(input) {
  const plan = await planned("nlp/parse", { input, modelFirst: memory.clova });
  if (plan.language !== language()) {
    setLanguage(plan.language);
    refresh().catch(quietly);
  }
  if (plan.notices.length) add({ type: "findings", findings: plan.notices });
  return plan;
}

function planned(path, body) {
  const label = memory.clova
    ? tr("Asking CLOVA...", "CLOVA에게 요청 중...")
    : tr("Working it out...", "요청을 살펴보는 중...");
  const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  return withProgress(label, async (signal) => {
    const plan = await post(path, body, signal);
    if (needsSaySo(plan)) await pause;
    return plan;
  });
}

async function settle(plan) {
  if (plan.question) return answer(plan.question);
  if (!plan.planId) return add({ type: "refused", ...plan });
  if (!needsSaySo(plan)) return run(plan);
  const changes = plan.functions.flatMap((step) => step.changes);
  if (changes.length) showTab("files");
  drawPlan(changes);
  return (await planBox(plan, speaker())) ? run(plan) : cancel();
}

async function answer({ id, text, choices }) {
  if (!choices.length) {
    say("question", text);
    return post("nlp/cancel");
  }
  const choice = await questionBox(text, choices);
  if (!choice) return cancel();
  say("note", `${text} → ${choices[choice - 1]}`);
  return settle(await planned("nlp/choose", { questionId: id, choice }));
}

async function cancel() {
  drawPlan([]);
  sayCancelled();
  await post("nlp/cancel");
}

const sayCancelled = () =>
  say("note", tr("Cancelled. Nothing has changed.", "취소했습니다. 바뀐 것은 없습니다."));

async function run(plan) {
  const count = plan.functions.length;
  if (memory.clova) {
    const commands = counted(count, "command");
    say(
      "clova",
      tr(`[CLOVA] Running ${commands}...`, `[CLOVA] ${count}개 명령어 실행을 서버에 요청합니다...`),
    );
  }
  const done = await withProgress(tr("Running...", "실행 중..."), () =>
    post("nlp/confirm", { planId: plan.planId, reports: true }),
  );
  // What was typed exactly, and alone, is on the screen already.
  const headed = count > 1 || plan.planner !== "exact" || needsSaySo(plan);
  for (const result of done.results) {
    const { changes = [], ...data } = result.report.data;
    if (data.screen === "clear") clearTranscript();
    else if (result.command !== "log" || count > 1) {
      add({
        type: "result",
        ...result,
        headed,
        report: { ...result.report, data },
      });
    }
    reveal(changes);
  }
  if (count > 1 || needsSaySo(plan) || !done.allSuccess) {
    add({ type: "ending", ...done, results: [], speaker: speaker() });
  }
  const [first] = done.results;
  if (count === 1 && first.command === "log") await followLog(first.args);
}

function tellFailure(error) {
  if (!(error instanceof ApiError)) throw error;
  if (error.ruleId === "cancelled") sayCancelled();
  else add({ type: "error", message: error.message, suggestion: error.suggestion });
}
