// The workspace as a tree and, while a plan waits, the picture of what it would do.

import { byId, h, icon, show } from "../dom.js";
import { tr } from "../language.js";
import { memory } from "../memory.js";
import { focusPrompt } from "../prompt.js";
import { drawArrows } from "./arrows.js";
import { control } from "./controls.js";
import { byFate, fateIcon, fateName } from "./fates.js";
import { beginDrawing, onListing } from "./folders.js";
import { groupsOf, Picture } from "./picture.js";
import { isLeftOut, rowView } from "./row.js";
import { amount, plainRows, PlanRows } from "./rows.js";
import { onSelection } from "./selection.js";

const ROW_HEIGHT = 28;
const MOST_REVEALED = 6;
const GLOW_MS = 2500;
const FEWEST_TO_SEARCH = 20; // changes

const tree = byId("tree");
const search = byId("plan-search");
const open = new Set(memory.unfolded);
let workspace = null;
let plan = null; // { changes, totals, rows }
let onPicked = null; // set while a destination is being chosen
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

/** With null, or a plan that changes no file: the tree as it is. */
export function drawPlan(waiting, isEdited = false) {
  const changes = [
    ...(waiting?.functions.flatMap((step) => step.changes) ?? []),
    ...(waiting?.editing?.unticked.map((change) => ({ ...change, off: true })) ?? []),
  ];
  if (!plan && !changes.length) return;
  const keepsPlace = isEdited && plan;
  if (!keepsPlace) search.value = "";
  search.hidden = changes.length < FEWEST_TO_SEARCH && !search.value;
  plan = changes.length ? { changes, rows: keepsPlace ? plan.rows : new PlanRows() } : null;
  if (plan) play();
  draw();
  if (keepsPlace) return;
  byId("canvas").scrollTop = 0;
  tree.querySelector(".marked")?.scrollIntoView({ block: "nearest" });
}

/** A search narrows what is drawn, and never the plan or its totals. */
function play() {
  const { changes } = plan;
  const whole = new Picture(changes);
  const text = search.value.trim().toLowerCase();
  const fits = ({ kind, path, to }) =>
    kind === "mkdir" || `${path}\n${to ?? ""}`.normalize().toLowerCase().includes(text);
  const hasChoice = changes.length > 1 || changes[0].splits || changes[0].off;
  plan.totals = [...whole.totals.values()].filter((group) => group.count).sort(byFate);
  plan.rows.show(text ? new Picture(changes.filter(fits)) : whole, hasChoice, Boolean(text));
}

/** Shows the folders, until one is chosen. */
export function pickFolder(listener) {
  onPicked = listener;
  draw();
  moveFocus(0);
}

/** Says whether a folder was being chosen. */
export function stopPicking() {
  if (!onPicked) return false;
  onPicked = null;
  draw();
  focusPrompt();
  return true;
}

function pick(folder) {
  onPicked(folder);
  stopPicking();
}

const mode = () => (onPicked ? "picking" : plan ? "plan" : "plain");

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
  memory.unfolded = [...open];
  byId("panel").classList.toggle("planning", Boolean(plan));
  tree.className = mode();
  byId("forecast").hidden = mode() !== "plan";
  byId("picking").hidden = !onPicked;
  show(byId("totals"), plan?.totals.map(total));
  const root = { key: "/", path: "/", depth: 0, name: workspace.rootName, type: "home" };
  const isPlace = (row) => !onPicked || row.act;
  rows = mode() === "plan" ? planRows(root) : [root, ...plainRows("/", 1, open).filter(isPlace)];

  const hadFocus = tree.contains(document.activeElement);
  const elementsOf = new Map();
  const elements = rows.map((row) => {
    const element = rowView(row, workspace, mode(), !elementsOf.has(row.group));
    element.classList.toggle("fresh", fresh.has(row.path));
    if (isLeftOut(row)) return element;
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
  drawArrows(plan?.rows.picture.routes ?? [], elementsOf);
}

function planRows(root) {
  const { picture } = plan.rows;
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
  const tick = plan.rows.tickOf(picture.root);
  return [{ ...root, holder: picture.root, tick }, ...plan.rows.rows(room), ...end];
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

control(tree, { rows: () => rows, mode, draw, moveFocus, pick });
search.addEventListener("input", () => {
  play();
  draw();
});
byId("stop-picking").addEventListener("click", stopPicking);
onSelection(draw);
onListing(drawSoon);
addEventListener("resize", drawSoon);
