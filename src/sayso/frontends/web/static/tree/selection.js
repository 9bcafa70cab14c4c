// The files that are selected in the tree, which "these" then means.

import { byId, h, icon, show } from "../dom.js";
import { number, tr } from "../language.js";

const selected = new Set();
let anchor = "";
let changed = () => {};

export function onSelection(listener) {
  changed = listener;
}

export const isSelected = (path) => selected.has(path);

/** With `rows`, everything from the row selected last to this one is selected. */
export function toggleSelected(path, rows = []) {
  const paths = rows.filter((row) => row.depth && row.path).map((row) => row.path);
  const [start, end] = [anchor, path].map((one) => paths.indexOf(one)).sort((a, b) => a - b);
  if (start >= 0) for (const one of paths.slice(start, end + 1)) selected.add(one);
  else if (!selected.delete(path)) selected.add(path);
  anchor = path;
  draw();
}

/** They go with one request, as its results are what "these" means afterwards. */
export function takeSelected() {
  const paths = [...selected];
  selected.clear();
  if (paths.length) draw();
  return paths;
}

function draw() {
  const count = number(selected.size);
  byId("selection").hidden = !selected.size;
  show(
    byId("selection"),
    h("b", tr(`${count} selected`, `${count}개 선택`)),
    h("span.note", tr('Say "move these to ..."', '"이것들 …로 옮겨줘"처럼 말하세요')),
    h("button.quiet", { click: takeSelected }, icon("cross"), tr("Clear", "선택 해제")),
  );
  changed();
}
