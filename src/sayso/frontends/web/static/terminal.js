// The conversation: a line becomes a plan, the plan gets a say-so, and the result is told.

import { ApiError, get, post, quietly } from "./api.js";
import { offerBar, questionBox } from "./dialogue.js";
import { edit, editPlan, endOfEditing, isEditing, startEditing } from "./editing.js";
import { language, setLanguage, tr } from "./language.js";
import { memory } from "./memory.js";
import { showTab } from "./panel.js";
import { planBox } from "./planbox.js";
import { sayWhyNot, withProgress } from "./progress.js";
import { drawPrompt, focusPrompt, promptText } from "./prompt.js";
import { goOnRunning, needsSaySo, run, send } from "./running.js";
import { refresh } from "./surroundings.js";
import { add, say } from "./transcript.js";
import { takeSelected } from "./tree/selection.js";
import { drawPlan, pickFolder, stopPicking } from "./tree/tree.js";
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

/** `work` is told what was on the screen. False when it cannot be taken now. */
function nextTurn(line, work) {
  if (isBusy()) {
    sayWhyNot();
    return false;
  }
  const seen = onScreen;
  onScreen = null;
  dismiss();
  stopPicking();
  turnsAhead++;
  turn = turn
    .then(async () => {
      await endOfEditing();
      if (line) add({ type: "typed", prompt: promptText(), clova: memory.clova, line });
      try {
        await work(seen);
      } catch (error) {
        tellFailure(error);
      }
      drawPlan(null);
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
    const body = { input: line, modelFirst: memory.clova, selected: takeSelected() };
    await settle(await planned("nlp/parse", body), seen);
  });

/** After a reload, go on with the request that was under way, or the plan that waits, or offer the
 * routines that are due. */
export const resume = () =>
  nextTurn("", async () => {
    const { path, body, key, about } = memory.unanswered ?? {};
    if (about) await goOnRunning(about, key);
    else if (path) await settle(await planned(path, body, key));
    else await post("routines/due").catch(quietly);
  });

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

async function planned(path, body, key) {
  const label = memory.clova
    ? tr("Asking CLOVA...", "CLOVA에게 요청 중...")
    : tr("Working it out...", "요청을 살펴보는 중...");
  const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  const plan = await withProgress(label, async (signal) => {
    const plan = await send(path, body, { signal, key });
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
function present({ waiting, offers }, edited = {}) {
  const actions = { choose, cancel: () => stopPicking() || nextTurn("", cancel) };
  onScreen = waiting;
  if (waiting?.question) {
    const leave = () => say("question", waiting.question.text);
    questionBox(waiting.question, { ...actions, leave });
  } else if (waiting) {
    if (waiting.editing && !edited.isEdited) showTab("files");
    editPlan(waiting);
    drawPlan(waiting, edited.isEdited);
    planBox(waiting, { ...actions, ...planActions(waiting) }, edited);
  } else if (offers) offerBar(offers, actions);
}

function planActions(plan) {
  const change = (wanted) => {
    choseAt = performance.now();
    edit(wanted);
  };
  return {
    change,
    pickFolder(step) {
      showTab("files");
      pickFolder((folder) => change({ destination: { step, folder } }));
    },
    // Only a click comes with an event. What an edit leads to must be seen before it can run.
    run(click) {
      const isTooSoon = !click && performance.now() - choseAt < AFTER_A_CHOICE_MS;
      if (stopPicking() || isTooSoon || isEditing() || !plan.planId) return;
      nextTurn("", () => run(plan));
    },
  };
}

startEditing((plan, refusal) => {
  if (turnsAhead) return; // a new line has taken its place
  if (plan?.editing) return present({ waiting: plan }, { isEdited: true, refusal });
  nextTurn("", () => (plan ? settle(plan) : tellFailure(refusal)));
});

function choose({ id, choices }, choice) {
  choseAt = performance.now();
  nextTurn(choices[choice - 1], async () =>
    settle(await planned("nlp/choose", { questionId: id, choice })),
  );
}

async function cancel() {
  drawPlan(null);
  sayCancelled();
  await post("nlp/cancel");
}

const sayCancelled = () =>
  say("note", tr("Cancelled. Nothing has changed.", "취소했습니다. 바뀐 것은 없습니다."));

function tellFailure(error) {
  if (!(error instanceof ApiError)) throw error;
  if (error.ruleId === "cancelled") sayCancelled();
  else if (error.isReply) {
    say("reply", error.message);
    say("note", error.suggestion);
  } else add({ type: "error", message: error.message, suggestion: error.suggestion });
}
