// Edits of the plan that waits. The server plans each one anew. Ticks that are made meanwhile are
// drawn at once, and go together in the next request.

import { get, post, quietly } from "./api.js";

let editingId = "";
let waiting = []; // edits that are not sent yet
let unanswered = []; // the ticks that the plan on the screen does not show yet
let sending = null;
let listener;

/** `onEdited(plan, error)` gets the plan as it then stands, or null if none waits any more. */
export function startEditing(onEdited) {
  listener = onEdited;
}

export function editPlan({ editing }) {
  editingId = editing?.id;
}

export const isEditing = () => sending !== null;
export const endOfEditing = () => sending;

/** What the person has last said of `path`, if the server has yet to answer. */
export const pendingTick = (path) =>
  unanswered.findLast((tick) => `${path}/`.startsWith(tick.path.replace(/\/?$/, "/")))?.on;

export function edit(change) {
  const last = waiting.at(-1);
  if (change.ticks && last?.ticks) last.ticks.push(...change.ticks);
  else waiting.push(change);
  unanswered.push(...(change.ticks ?? []));
  document.body.classList.add("editing");
  sending ??= sendAll();
}

async function sendAll() {
  let plan, refusal;
  while (waiting.length) {
    try {
      plan = await post("nlp/edit", { editingId, ...waiting.shift() });
    } catch (error) {
      quietly((refusal = error));
      plan = (await get("session").catch(quietly))?.waiting;
    }
    editPlan(plan ?? {});
    if (!editingId) waiting = [];
  }
  [sending, unanswered] = [null, []];
  document.body.classList.remove("editing");
  listener(plan, refusal);
}
