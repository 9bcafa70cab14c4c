// The plan box: each step in plain words, the conditions that can be changed, and the say-so.

import { choiceButtons } from "./dialogue.js";
import { h, icon, keyButton, show } from "./dom.js";
import { findingLines } from "./findings.js";
import { number, tr } from "./language.js";
import { memory } from "./memory.js";
import { isPicture, thumbnail } from "./pictures.js";
import { inPortions, lineOf } from "./report.js";
import { wait } from "./waiting.js";

const NOTES_SHOWN = 3;
const PREVIEW_LINES = 6;
const PICTURES_SHOWN = 8;
const SIGNS = { mkdir: "+", write: "+", copy: "+", move: ">", trash: "-" };

let detailed = false;

/** A plan that `isEdited` keeps its place on the screen. `refusal` is why an edit was not made. */
export function planBox(plan, actions, { isEdited = false, refusal } = {}) {
  const { run, cancel, choose } = actions;
  detailed &&= isEdited;
  const steps = h("ol.steps");
  // Once a whole step is unticked, the numbers that its conditions carry are no longer shown.
  const isWhole = plan.editing?.steps === plan.functions.length;
  const chipsOf = (order) => chips(plan.editing, ({ step }) => !order || step === order, actions);
  const draw = () => {
    show(
      steps,
      plan.functions.map((step) => stepItem(step, isWhole && chipsOf(step.order))),
    );
    details.setAttribute("aria-expanded", detailed);
  };
  const toggle = () => {
    detailed = !detailed;
    draw();
    box.scrollIntoView({ block: "nearest" });
  };
  const details = keyButton("quiet", "Space", tr("Details", "상세보기"), toggle);
  const runButton = keyButton("primary", "Enter", tr("Run", "실행"), run);
  runButton.disabled = !plan.planId;
  const box = h(
    "section.box.plan",
    { "aria-label": tr("Plan", "실행 계획") },
    h("h2", heading(plan)),
    steps,
    plan.editing && !isWhole && chipsOf(),
    plan.offers && h("div.offers", choiceButtons(plan.offers, choose)),
    refusal && h("p.warning.refusal", { role: "alert" }, unchanged(refusal)),
    h(
      "div.actions",
      runButton,
      keyButton("plain", "Esc", tr("Cancel", "취소"), cancel),
      details,
      h("span.note.updating", h("span.spinner"), tr("Updating...", "고치는 중...")),
    ),
  );
  draw();
  const hint = tr("Enter runs it, or say what to change", "Enter로 실행, 또는 바꿀 점을 말하세요");
  wait(box, { Enter: run, Escape: cancel, " ": toggle }, { hint, scroll: !isEdited });
  box.querySelector(".refusal")?.scrollIntoView({ block: "center" });
}

function heading({ planId, planner }) {
  if (!planId) return tr("Nothing is ticked.", "선택한 것이 없습니다.");
  const proposer = planner === "clova" ? "CLOVA" : "sayso";
  return tr(`${proposer} proposes these commands:`, `${proposer}가 다음 명령어를 제안합니다:`);
}

const unchanged = ({ message }) =>
  tr(`That was not changed. ${message}`, `그렇게 바꾸지 못했습니다. ${message}`);

function stepItem(step, conditions) {
  const notes = step.findings.filter(({ severity }) => severity === "info").length;
  const folded = detailed ? 0 : Math.max(notes - NOTES_SHOWN, 0);
  const isBrief = step.preview.split("\n").length <= PREVIEW_LINES;
  return h(
    "li",
    // `clova` mode is a shell, and there the command leads.
    memory.clova
      ? [h("code.lead", `${step.order}. ${lineOf(step)}`), h("p", `→ ${step.explanation}`)]
      : [h("p.lead", `${step.order}. ${step.explanation}`), h("code.second", lineOf(step))],
    conditions,
    step.effects.map((effect) => h("p.effect", effect)),
    step.warning && h("p.warning", step.warning),
    !step.isValid && h("p.error", step.validationError),
    findingLines(step.findings.slice(0, step.findings.length - folded)),
    folded > 0 && h("p.note", tr(`… ${number(folded)} more`, `… 외 ${number(folded)}건`)),
    pictures(step.changes),
    step.preview && (detailed || isBrief) && h("pre", { tabindex: 0 }, step.preview),
    detailed && step.changes.length > 0 && changeList(step.changes),
  );
}

function chips({ conditions, destinations }, own, { change, pickFolder }) {
  const button = (name, label, click) =>
    h("button", { click, title: label, "aria-label": label }, icon(name));
  const condition = ({ id, label, canFlip, canRemove }) =>
    h(
      "li",
      label,
      canFlip && button("flip", `${tr("Flip", "반대로")}: ${label}`, () => change({ flip: id })),
      canRemove &&
        button("cross", `${tr("Remove", "빼기")}: ${label}`, () => change({ remove: id })),
    );
  const destination = ({ step, folder }) =>
    h(
      "li",
      tr(`to ${folder}`, `보낼 곳: ${folder}`),
      button("pencil", tr("Choose another folder", "다른 폴더 고르기"), () => pickFolder(step)),
    );
  const items = [conditions.filter(own).map(condition), destinations.filter(own).map(destination)];
  return items.flat().length > 0 && h("ul.chips", items);
}

function pictures(changes) {
  const shown = changes
    .filter(({ kind, path }) => kind !== "write" && path.startsWith("/") && isPicture(path))
    .slice(0, PICTURES_SHOWN);
  const one = ({ path, size }) => h("span", { title: path }, thumbnail(path, size));
  return shown.length > 0 && h("div.thumbnails", shown.map(one));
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
