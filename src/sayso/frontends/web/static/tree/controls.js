// What a click or a key does to a row of the tree.

import { focusPrompt, mention } from "../prompt.js";
import { read } from "../reader/reader.js";
import { actionFor } from "../waiting.js";
import { toggleSelected } from "./selection.js";
import { toggleTick } from "./ticks.js";

/** `view` gives the tree's `rows()`, its `mode()`, and `draw`, `moveFocus` and `pick`. */
export function control(tree, view) {
  const indexOf = ({ target }) => [...tree.children].indexOf(target.closest(".row"));
  const redrawn = (action) => {
    action?.();
    view.draw();
  };
  const tick = (row) => redrawn(() => toggleTick(row.tick));
  const open = (row) => (row.type === "file" ? read({ path: row.path }) : redrawn(row.act));
  const select = (row, isRange) =>
    row.depth && row.path && toggleSelected(row.path, isRange ? view.rows() : []);

  const clicks = {
    plain(row, on, { ctrlKey, metaKey, shiftKey }) {
      if (on(".check") || ctrlKey || metaKey || shiftKey) return select(row, shiftKey);
      if (on(".read")) return open(row);
      const wantsName = on(".mention") || !row.act;
      return wantsName && row.mention ? mention(row.mention) : open(row);
    },
    plan(row, on) {
      if (on(".check")) tick(row);
      else if (on(".read")) read({ path: row.disk });
      else redrawn(row.act);
      focusPrompt(); // Enter then runs the plan, and typing amends it
    },
    picking: (row, on) => (on(".twisty") || !row.path ? redrawn(row.act) : view.pick(row.path)),
  };

  const keys = {
    plain: (row, { shiftKey, ctrlKey }) => ({
      Enter: () => open(row),
      " ": () => (shiftKey || ctrlKey ? select(row) : row.mention ? mention(row.mention) : open(row)),
    }),
    plan: (row) => ({
      Enter: () => (row.act ? redrawn(row.act) : actionFor("Enter")?.()),
      " ": () => (row.tick ? tick(row) : redrawn(row.act)),
    }),
    picking(row) {
      const pick = () => (row.path ? view.pick(row.path) : redrawn(row.act));
      return { Enter: pick, " ": pick };
    },
  };

  tree.addEventListener("click", (event) => {
    const index = indexOf(event);
    if (index < 0) return;
    view.moveFocus(index);
    clicks[view.mode()](view.rows()[index], (part) => event.target.closest(part), event);
  });

  tree.addEventListener("keydown", (event) => {
    const [index, rows] = [indexOf(event), view.rows()];
    const row = rows[index];
    const parent = () => rows.findLastIndex((one, at) => at < index && one.depth < row.depth);
    const action = {
      ArrowDown: () => view.moveFocus(index + 1),
      ArrowUp: () => view.moveFocus(index - 1),
      ArrowRight: () => (row.expanded === false ? redrawn(row.act) : view.moveFocus(index + 1)),
      ArrowLeft: () => (row.expanded ? redrawn(row.act) : view.moveFocus(parent())),
      Home: () => view.moveFocus(0),
      End: () => view.moveFocus(Infinity),
      ...keys[view.mode()](row, event),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) action();
  });
}
