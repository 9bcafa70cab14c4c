// The one thing at a time that waits under the transcript: a plan, a question, offers, progress
// or the log.

import { byId, show } from "./dom.js";
import { drawPrompt, focusPrompt } from "./prompt.js";

let current = null;

/**
 * Show `box` until the returned function is called. `keys` maps a key to what it does while the
 * input is empty, and has at least Escape. While `busy`, no new line is taken. Any other line
 * takes the box off the screen, and calls `leave`.
 */
export function wait(box, keys, { hint = "", busy = false, scroll = true, leave } = {}) {
  const mine = { keys, hint, busy, leave, close };
  function close() {
    const hadFocus = box.contains(document.activeElement);
    if (current === mine) current = null;
    box.remove();
    drawPrompt();
    if (hadFocus) focusPrompt();
  }
  current = mine;
  const hadFocus = byId("dialogue").contains(document.activeElement);
  show(byId("dialogue"), box);
  if (scroll) scrollTo(box);
  if (hadFocus) focusPrompt();
  drawPrompt();
  return close;
}

/** All of it; and of one that is higher than the screen, its start. */
function scrollTo(box) {
  box.scrollIntoView({ block: "end" });
  if (box.getBoundingClientRect().top < byId("screen").getBoundingClientRect().top) {
    box.scrollIntoView({ block: "start" });
  }
}

export const isBusy = () => current?.busy;
export const hint = () => current?.hint;
export const actionFor = (key) => current?.keys[key];

export function dismiss() {
  const { close, leave } = current ?? {};
  close?.();
  leave?.();
}
