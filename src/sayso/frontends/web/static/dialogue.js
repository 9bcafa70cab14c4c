// The plan box and the question: how a person gives their say-so.

import { h, keyButton, show, withCode } from "./dom.js";
import { number, tr } from "./language.js";
import { findingLines, inPortions } from "./report.js";
import { wait } from "./waiting.js";

const FINDINGS_SHOWN = 3;
const PREVIEW_LINES = 6;
const SIGNS = { mkdir: "+", write: "+", copy: "+", move: ">", trash: "-" };

export const lineOf = (step) => `${step.command} ${step.args}`.trim();

/** Resolves to whether the plan is to run. */
export function planBox(plan, proposer) {
  return new Promise((resolve) => {
    const decide = (consent) => () => {
      close();
      resolve(consent);
    };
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
      h(
        "div.actions",
        keyButton("primary", "Enter", tr("Run", "실행"), decide(true)),
        keyButton("plain", "Esc", tr("Cancel", "취소"), decide(false)),
        details,
      ),
    );
    draw();
    const hint = tr(
      "Enter runs the plan. Or ask for something else",
      "Enter로 실행하거나, 다른 요청을 적으세요",
    );
    const close = wait(box, { Enter: decide(true), Escape: decide(false), " ": toggle }, { hint });
  });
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

/** Resolves to the number of the choice, from 1, or to 0 for none. */
export function questionBox(text, choices) {
  return new Promise((resolve) => {
    const choose = (choice) => () => {
      close();
      resolve(choice);
    };
    const keys = Object.fromEntries(choices.map((_, index) => [index + 1, choose(index + 1)]));
    const box = h(
      "section.box.asking",
      { "aria-label": tr("Question", "질문") },
      h("h2", withCode(text)),
      h(
        "div.choices",
        choices.map((label, index) => keyButton("plain", `${index + 1}`, label, keys[index + 1])),
      ),
      h("div.actions", keyButton("quiet", "Esc", tr("Cancel", "취소"), choose(0))),
    );
    const hint = tr(
      "Press a number. Or ask in other words",
      "번호를 누르거나, 다른 말로 요청하세요",
    );
    const close = wait(box, { ...keys, Escape: choose(0) }, { hint });
  });
}
