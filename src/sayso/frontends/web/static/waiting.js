// The one thing at a time that waits under the transcript: a plan, a question, progress or the log.

import { byId, show } from "./dom.js";
import { drawPrompt, focusPrompt } from "./prompt.js";

let current = null;

/**
 * Show `box` until the returned function is called. `keys` maps a key to what it does while the
 * input is empty, and has at least Escape. While `busy`, no new line is taken.
 */
export function wait(box, keys, { hint = "", busy = false } = {}) {
  current = { keys, hint, busy };
  show(byId("dialogue"), box);
  box.scrollIntoView({ block: "end" });
  drawPrompt();
  return () => {
    const hadFocus = box.contains(document.activeElement);
    current = null;
    box.remove();
    drawPrompt();
    if (hadFocus) focusPrompt();
  };
}

export const isBusy = () => current?.busy;
export const hint = () => current?.hint;
export const actionFor = (key) => current?.keys[key];
export const dismiss = () => current?.keys.Escape();
