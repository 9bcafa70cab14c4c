// The question and offers: how a person chooses.

import { h, keyButton, withCode } from "./dom.js";
import { tr } from "./language.js";
import { wait } from "./waiting.js";

export const choiceButtons = (listed, choose) =>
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
