// The check box of a row in the picture of a plan.

import { edit, pendingTick } from "../editing.js";

/** `{ path, state }`, where the state of a folder with both sorts in it is "mixed". */
export function tickAt(path, state) {
  return { path, state: pendingTick(path) ?? state };
}

/** Nothing for an item that only follows from others, and has none of them in it. */
export function tickOf(item) {
  if (item.tick) return tickAt(item.tick, !item.off);
  const { on, off } = item.inside;
  return on + off > 0 && item.path && tickAt(item.path, on && off ? "mixed" : on > 0);
}

export const toggleTick = ({ path, state }) => edit({ ticks: [{ path, on: state !== true }] });
