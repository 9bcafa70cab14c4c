// The conversation: a line becomes a plan, the plan gets a say-so, and the result is told.

import { ApiError, get, post, quietly } from "./api.js";
import { offerBar, planBox, questionBox } from "./dialogue.js";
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
// Nor does an Enter this soon after a choice run the plan that the choice led to.
const AFTER_A_CHOICE_MS = 1000;

let turn = Promise.resolve();
let turnsAhead = 0;
let onScreen = null; // the plan or question in the box
let choseAt = -Infinity;

const speaker = () => (memory.clova ? "CLOVA" : "sayso");
const needsSaySo = (plan) => plan.needsConsent || memory.clova;

/** `work` is told what was on the screen. False when it cannot be taken now. */
function nextTurn(line, work) {
  if (isBusy()) return false;
  const seen = onScreen;
  onScreen = null;
  dismiss();
  turnsAhead++;
  turn = turn
    .then(async () => {
      if (line) add({ type: "typed", prompt: promptText(), clova: memory.clova, line });
      try {
        await work(seen);
      } catch (error) {
        tellFailure(error);
      }
      drawPlan([]);
      const state = await refresh().catch(quietly);
      if (state && turnsAhead === 1) present(state);
    })
    .catch(reportError)
    .finally(() => turnsAhead--);
  focusPrompt();
  return true;
}

export function submit(line) {
  const word = line.toLowerCase();
  if (word !== "clova" && !LEAVE.includes(word)) return request(line);
  return nextTurn(line, async (seen) => {
    if (seen) await cancel();
    await (word === "clova" ? enterClova() : leaveClova());
  });
}

export const request = (line) =>
  nextTurn(line, async (seen) => {
    if (seen?.question || /^\d/.test(line)) choseAt = performance.now();
    await settle(await planned("nlp/parse", { input: line, modelFirst: memory.clova }), seen);
  });

/** After a reload, go on with the work that is running or the plan that waits. */
export async function resume() {
  const progress = await get("progress");
  if (!turnsAhead) nextTurn("", async () => progress && awaitEarlierWork());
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

async function planned(path, body) {
  const label = memory.clova
    ? tr("Asking CLOVA...", "CLOVA에게 요청 중...")
    : tr("Working it out...", "요청을 살펴보는 중...");
  const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  const plan = await withProgress(label, async (signal) => {
    const plan = await post(path, body, signal);
    if ((needsSaySo(plan) || plan.question) && !plan.consented) await pause;
    return plan;
  });
  if (plan.language !== language()) setLanguage(plan.language);
  if (plan.notices.length) add({ type: "findings", findings: plan.notices });
  return plan;
}

/** What waits is left for `present`. A yes runs only the plan that the person had `seen`. */
async function settle(plan, seen) {
  if (plan.outcome === "cancelled") return sayCancelled();
  if (plan.question) return;
  if (!plan.planId) return add({ type: "refused", ...plan });
  const isAgreed = plan.consented && plan.planId === seen?.planId;
  if (isAgreed || !needsSaySo(plan)) await run(plan);
}

/** Shows what the session has open: a question, a plan, or offers. */
function present({ waiting, offers }) {
  const actions = { choose, cancel: () => nextTurn("", cancel) };
  onScreen = waiting;
  if (waiting?.question) {
    const leave = () => say("question", waiting.question.text);
    questionBox(waiting.question, { ...actions, leave });
  } else if (waiting) {
    const changes = waiting.functions.flatMap((step) => step.changes);
    if (changes.length) showTab("files");
    drawPlan(changes);
    const isTooSoon = () => performance.now() - choseAt < AFTER_A_CHOICE_MS;
    // Only a click comes with an event.
    const agree = (click) => (click || !isTooSoon()) && nextTurn("", () => run(waiting));
    planBox(waiting, speaker(), { ...actions, run: agree });
  } else if (offers) offerBar(offers, actions);
}

function choose({ id, choices }, choice) {
  choseAt = performance.now();
  nextTurn(choices[choice - 1], async () =>
    settle(await planned("nlp/choose", { questionId: id, choice })),
  );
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
  else if (error.isReply) {
    say("reply", error.message);
    say("note", error.suggestion);
  } else add({ type: "error", message: error.message, suggestion: error.suggestion });
}
