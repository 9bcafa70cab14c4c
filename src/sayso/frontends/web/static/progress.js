// The loading state, which grows a bar when the work is long, and can be stopped.

import { get, post, quietly } from "./api.js";
import { h, keyButton, show } from "./dom.js";
import { number, tr } from "./language.js";
import { wait } from "./waiting.js";

const POLL_MS = 300;

/** `work` gets a signal. If it ignores that, it ends when the server has stopped. */
export async function withProgress(label, work) {
  const stopping = new AbortController();
  const stop = async () => {
    show(status, tr("Stopping...", "중단하는 중..."));
    await post("stop").catch(quietly);
    stopping.abort();
  };
  const status = h("span", label);
  const bar = h("progress", { "aria-label": label, hidden: "" });
  const count = h("span.note", { "aria-hidden": true });
  const button = keyButton("quiet", "Esc", tr("Stop", "중단"), stop);
  const [spinner, early] = [h("span.spinner"), h("p.early", { "aria-hidden": true })];
  const box = h("div.working", spinner, status, bar, count, button, early, h("p.warning"));
  const close = wait(box, { Escape: stop }, { busy: true });

  const poll = setInterval(async () => {
    const progress = await get("progress").catch(quietly);
    if (!progress?.label) return;
    const { label: stage, done, total, found = [] } = progress;
    show(early, found.join("\n"));
    bar.hidden = !total;
    if (total) Object.assign(bar, { max: total, value: done });
    show(count, `${stage} ${number(done)}`, total && ` / ${number(total)}`);
  }, POLL_MS);
  try {
    return await work(stopping.signal);
  } finally {
    clearInterval(poll);
    close();
  }
}

/** For a line or a button that cannot be taken while work runs. */
export function sayWhyNot() {
  const why = tr(
    "Not now: work is running. Wait for it, or stop it first.",
    "작업이 진행 중이라 지금은 할 수 없습니다. 끝나기를 기다리거나 먼저 중단하세요.",
  );
  const box = document.querySelector(".working");
  show(box.lastChild, why);
  box.scrollIntoView({ block: "end" });
}
