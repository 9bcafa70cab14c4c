// The plan box, the question and offers: how a person gives their say-so.

import { h, keyButton, show, withCode } from "./dom.js";
import { number, tr } from "./language.js";
import { findingLines, inPortions } from "./report.js";
import { wait } from "./waiting.js";

const FINDINGS_SHOWN = 3;
const PREVIEW_LINES = 6;
const SIGNS = { mkdir: "+", write: "+", copy: "+", move: ">", trash: "-" };

export const lineOf = (step) => `${step.command} ${step.args}`.trim();

export function planBox(plan, proposer, { run, cancel, choose }) {
  let detailed = false;
  const steps = h("ol.steps");
  const draw = () => {
    show(
      steps,
      plan.functions.map((step) => stepItem(step, detailed)),
    );
    details.setAttribute("aria-expanded", detailed);
  };
  const toggle = () => {
    detailed = !detailed;
    draw();
    box.scrollIntoView({ block: "end" });
  };
  const details = keyButton("quiet", "Space", tr("Details", "상세보기"), toggle);
  const heading = tr(
    `${proposer} proposes these commands:`,
    `${proposer}가 다음 명령어를 제안합니다:`,
  );
  const box = h(
    "section.box.plan",
    { "aria-label": tr("Plan", "실행 계획") },
    h("h2", heading),
    steps,
    plan.offers && h("div.offers", choiceButtons(plan.offers, choose)),
    h(
      "div.actions",
      keyButton("primary", "Enter", tr("Run", "실행"), run),
      keyButton("plain", "Esc", tr("Cancel", "취소"), cancel),
      details,
    ),
  );
  draw();
  const hint = tr("Enter runs it, or say what to change", "Enter로 실행, 또는 바꿀 점을 말하세요");
  wait(box, { Enter: run, Escape: cancel, " ": toggle }, { hint });
}

function stepItem(step, detailed) {
  const findings = detailed ? step.findings : step.findings.slice(0, FINDINGS_SHOWN);
  const hidden = step.findings.length - findings.length;
  const isBrief = step.preview.split("\n").length <= PREVIEW_LINES;
  return h(
    "li",
    h("code.command", `${step.order}. ${lineOf(step)}`),
    h("p.explanation", `→ ${step.explanation}`),
    step.effects.map((effect) => h("p.effect", effect)),
    step.warning && h("p.warning", step.warning),
    !step.isValid && h("p.error", step.validationError),
    step.preview && (detailed || isBrief) && h("pre", step.preview),
    findingLines(findings),
    hidden > 0 && h("p.note", tr(`… ${number(hidden)} more`, `… 외 ${number(hidden)}건`)),
    detailed && step.changes.length > 0 && changeList(step.changes),
  );
}

function changeList(changes) {
  const list = h("ul");
  const item = ({ kind, path, to, replaces, isFolder }) =>
    h(
      `li.${kind}`,
      `${replaces ? "~" : SIGNS[kind]} ${path}${isFolder ? "/" : ""}${to ? ` → ${to}` : ""}`,
    );
  return h("div.changes", { tabindex: 0 }, list, inPortions(list, changes, item));
}

const choiceButtons = (listed, choose) =>
  listed.choices.map((label, at) =>
    keyButton("plain", `${at + 1}`, label, () => choose(listed, at + 1)),
  );

/** `leave` is called when it goes from the screen, however it is answered. */
export function questionBox(question, { cancel, choose, leave }) {
  const box = h(
    "section.box.asking",
    { "aria-label": tr("Question", "질문") },
    h("h2", withCode(question.text)),
    h("div.choices", choiceButtons(question, choose)),
    h("div.actions", keyButton("quiet", "Esc", tr("Cancel", "취소"), cancel)),
  );
  const hints = [
    tr("Say how to go on", "이어서 말씀해 주세요"),
    tr("Enter chooses it, or answer in words", "Enter로 선택, 또는 말로 답하세요"),
  ];
  const hint =
    hints[question.choices.length] ??
    tr("Type a number, or answer in words", "번호를 적거나 말로 답하세요");
  const only = question.choices.length === 1 && { Enter: () => choose(question, 1) };
  wait(box, { ...only, Escape: cancel }, { hint, leave });
}

/** It does not scroll, so that a long result is still read from its start. */
export function offerBar(offers, { choose }) {
  const label = tr("What you can do next", "이어서 할 수 있는 일");
  const bar = h("div.offers", { role: "group", "aria-label": label }, choiceButtons(offers, choose));
  const close = wait(bar, { Escape: () => close() }, { scroll: false });
}
