// The workspace as a tree and, while a plan waits, the picture of what it would do.

import { byId, h, icon, show } from "../dom.js";
import { tr } from "../language.js";
import { mention } from "../prompt.js";
import { drawArrows } from "./arrows.js";
import { byFate, fateIcon, fateName } from "./fates.js";
import { beginDrawing, onListing } from "./folders.js";
import { groupsOf, Picture } from "./picture.js";
import { rowView } from "./row.js";
import { amount, plainRows, PlanRows } from "./rows.js";

const ROW_HEIGHT = 28;
const MOST_REVEALED = 6;
const GLOW_MS = 2500;

const tree = byId("tree");
const open = new Set();
let workspace = null;
let plan = null;
let rows = [];
let focused = "";
let fresh = new Set(); // the paths that the last plan has just filled
let isDue = false;

export function setWorkspace({ workspace: root, cwd, kinds, language }) {
  if (cwd === workspace?.cwd && language === workspace.language) return;
  unfoldTo(cwd);
  workspace = { cwd, kinds, language, rootName: root.split(/[\\/]/).findLast(Boolean) ?? root };
  draw();
}

/** No changes: the tree as it is. */
export function drawPlan(changes) {
  if (!plan && !changes.length) return;
  plan = changes.length ? new PlanRows(new Picture(changes)) : null;
  draw();
  byId("canvas").scrollTop = 0;
  tree.querySelector(".marked")?.scrollIntoView({ block: "nearest" });
}

/** Unfold the places where `changes` have put something, and let that glow for a moment. */
export function reveal(changes) {
  const paths = changes.filter(({ kind }) => kind !== "trash").map(({ path, to }) => to ?? path);
  const folders = new Set(paths.map((path) => path.slice(0, path.lastIndexOf("/"))));
  [...folders].slice(0, MOST_REVEALED).forEach(unfoldTo);
  fresh = fresh.union(new Set(paths));
  setTimeout(() => fresh.clear(), GLOW_MS);
}

function unfoldTo(folder) {
  for (let path = folder; path; path = path.slice(0, path.lastIndexOf("/"))) open.add(path);
}

function drawSoon() {
  if (!isDue) requestAnimationFrame(draw);
  isDue = true;
}

function draw() {
  isDue = false;
  if (!workspace) return;
  beginDrawing();
  byId("panel").classList.toggle("planning", Boolean(plan));
  byId("forecast").hidden = !plan;
  show(byId("totals"), plan && [...plan.picture.totals.values()].sort(byFate).map(total));
  const root = { key: "/", path: "/", depth: 0, name: workspace.rootName, type: "home" };
  rows = plan ? planRows(root) : [root, ...plainRows("/", 1, open)];

  const hadFocus = tree.contains(document.activeElement);
  const elementsOf = new Map();
  const elements = rows.map((row) => {
    const element = rowView(row, workspace, !elementsOf.has(row.group));
    element.classList.toggle("fresh", fresh.has(row.path));
    for (const group of row.groups ?? (row.group ? [row.group] : [])) {
      if (!elementsOf.has(group)) elementsOf.set(group, []);
      elementsOf.get(group).push(element);
    }
    return element;
  });
  show(tree, elements);
  moveFocus(
    rows.findIndex((row) => row.key === focused),
    hadFocus,
  );
  drawArrows(plan?.picture.routes ?? [], elementsOf);
}

function planRows(root) {
  const { picture } = plan;
  const groups = groupsOf(picture.trash);
  const trash = {
    key: "trash",
    depth: 0,
    type: "trash",
    holder: picture.trash,
    groups,
    name: tr("Trash", "휴지통"),
    detail: picture.totals.has("trashed") && tr("can be brought back", "되살릴 수 있습니다"),
  };
  const end = groups.length ? [trash] : [];
  const room = Math.floor(byId("canvas").clientHeight / ROW_HEIGHT) - 2 - end.length;
  return [{ ...root, holder: picture.root }, ...plan.rows(room), ...end];
}

const total = (group) =>
  h(
    `li.${group.fate}`,
    icon(fateIcon(group.fate)),
    h("b", fateName(group.fate)),
    " ",
    amount(group),
  );

function moveFocus(index, reallyFocus = true) {
  const inRange = Math.min(Math.max(index, 0), rows.length - 1);
  tree.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
  tree.children[inRange].tabIndex = 0;
  focused = rows[inRange].key;
  if (reallyFocus) tree.children[inRange].focus();
}

function activate(row, wantsName) {
  if (row.mention && (wantsName || !row.act)) return mention(row.mention);
  row.act?.();
  draw();
}

const indexOf = ({ target }) => [...tree.children].indexOf(target.closest(".row"));

tree.addEventListener("click", (event) => {
  const index = indexOf(event);
  if (index < 0) return;
  moveFocus(index);
  activate(rows[index], event.target.closest(".mention"));
});

tree.addEventListener("keydown", (event) => {
  const index = indexOf(event);
  const row = rows[index];
  const parent = () => rows.findLastIndex((one, at) => at < index && one.depth < row.depth);
  const action = {
    ArrowDown: () => moveFocus(index + 1),
    ArrowUp: () => moveFocus(index - 1),
    ArrowRight: () => (row.expanded === false ? activate(row) : moveFocus(index + 1)),
    ArrowLeft: () => (row.expanded ? activate(row) : moveFocus(parent())),
    Home: () => moveFocus(0),
    End: () => moveFocus(Infinity),
    Enter: () => activate(row),
    " ": () => activate(row, true),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});

onListing(drawSoon);
addEventListener("resize", drawSoon);
