// The reader: a document in the panel, at the place that a search or a finding names.

import { get, quietly } from "../api.js";
import { byId, h, show } from "../dom.js";
import { findingLines } from "../findings.js";
import { number, tr } from "../language.js";
import { shortened } from "../names.js";
import { showTab } from "../panel.js";
import { focusPrompt } from "../prompt.js";
import { documentView } from "./blocks.js";

const PORTION = 200;

const paper = byId("paper");
let reading = null; // { path, place, words, findings, current }

/** `findings` are marked on their cells, and can be gone through. `current` is one of them. */
export async function read(spot, findings = [], current = undefined) {
  const own = findings.filter((one) => one.spot?.path === spot.path);
  const mine = (reading = { place: "", words: "", ...spot, findings: own, current });
  const { path, place, words } = mine;
  show(byId("reader-name"), shortened(path.slice(path.lastIndexOf("/") + 1)));
  byId("reader-name").title = path;
  byId("reader-search").value = words;
  show(paper, h("p.note", tr("Opening...", "여는 중...")));
  drawFinding();
  showTab("reader");
  const portion = await fetched(mine, { place, words });
  if (!portion) return;
  const absent = words
    ? tr(`"${words}" was not found.`, `찾지 못했습니다: "${words}"`)
    : tr("That place was not found.", "그 위치를 찾지 못했습니다.");
  show(
    paper,
    !portion.isFound && h("p.warning", absent),
    findingLines(portion.findings),
    earlier(mine, portion.offset),
    portion.blocks.length ? documentView(portion.blocks) : h("p.note", tr("Empty.", "비어 있음")),
    later(mine, portion.next),
  );
  markFindings();
  paper.scrollTo(0, 0);
  goToTarget();
}

/** Nothing if it failed, or if another document was opened meanwhile. */
async function fetched(mine, query) {
  try {
    const portion = await get("document", { path: mine.path, ...query });
    return mine === reading && portion;
  } catch (error) {
    quietly(error);
    if (mine === reading) show(paper, h("p.error", error.message));
  }
}

function moreButton(mine, label, query, around) {
  const click = async () => {
    button.disabled = true;
    const portion = await fetched(mine, { words: mine.words, ...query });
    if (!portion) return;
    button.replaceWith(...around(documentView(portion.blocks), portion).filter(Boolean));
    markFindings();
    paper.focus({ preventScroll: true });
  };
  const button = h("button.plain.more", { click }, label);
  return button;
}

function earlier(mine, start) {
  const offset = Math.max(start - PORTION, 0);
  // A portion of a wide sheet is cut short, and what it leaves must still be fetched.
  const gap = (next) => next !== null && next < start && later(mine, next, start);
  const around = (blocks, { next }) => [earlier(mine, offset), ...blocks, gap(next)];
  const query = { offset, limit: start - offset };
  return start > 0 && moreButton(mine, tr("Show earlier", "앞부분 보기"), query, around);
}

function later(mine, offset, end = Infinity) {
  const around = (blocks, { next }) => [...blocks, later(mine, next, end)];
  const query = { offset, limit: Math.min(end - offset, PORTION) };
  const isLeft = offset !== null && offset < end;
  return isLeft && moreButton(mine, tr("Show more", "더 보기"), query, around);
}

const cellAt = (place) => paper.querySelector(`[data-place="${CSS.escape(place)}"]`);

function goToTarget() {
  paper.querySelector(".current")?.classList.remove("current");
  const cell = cellAt(reading.place);
  cell?.classList.add("current");
  const target = cell ?? paper.querySelector(".target mark") ?? paper.querySelector(".target");
  target?.scrollIntoView({ block: "center", inline: "center" });
}

function markFindings() {
  const atPlace = Map.groupBy(reading.findings, ({ spot }) => spot.place);
  for (const cell of paper.querySelectorAll("[data-place]")) {
    const found = atPlace.get(cell.dataset.place);
    if (!found) continue;
    const isError = found.some(({ severity }) => severity === "error");
    cell.dataset.severity = isError ? "error" : found[0].severity;
    cell.title = found.map(({ message }) => message).join("\n");
  }
}

function drawFinding() {
  const { findings, current } = reading;
  const at = findings.indexOf(current);
  byId("reader-finding").hidden = at < 0;
  byId("reader-count").textContent = `${number(at + 1)} / ${number(findings.length)}`;
  show(byId("reader-message"), at >= 0 && findingLines([current]));
}

function goTo(finding) {
  if (!cellAt(finding.spot.place)) return read(finding.spot, reading.findings, finding);
  Object.assign(reading, { place: finding.spot.place, current: finding });
  paper.querySelector(".target")?.classList.remove("target");
  drawFinding();
  goToTarget();
}

for (const [id, step] of Object.entries({ "reader-previous": -1, "reader-next": 1 })) {
  byId(id).addEventListener("click", () => {
    const { findings, current } = reading;
    goTo(findings.at((findings.indexOf(current) + step) % findings.length));
  });
}

paper.addEventListener("click", ({ target }) => {
  const place = target.closest("[data-severity]")?.dataset.place;
  if (place) goTo(reading.findings.find(({ spot }) => spot.place === place));
});

byId("reader-search").addEventListener("keydown", ({ key, isComposing, target }) => {
  if (key !== "Enter" || isComposing) return;
  read({ path: reading.path, words: target.value.trim() }, reading.findings);
});

byId("reader-close").addEventListener("click", () => {
  reading = null;
  show(paper);
  showTab("files");
  byId("reader-tab").hidden = true;
  focusPrompt();
});
