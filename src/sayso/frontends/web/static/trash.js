// The Trash tab. A search also looks inside removed folders, and such a folder can be opened.

import { get, quietly } from "./api.js";
import { byId, h, icon, showIfChanged } from "./dom.js";
import { number, sizeText, tr } from "./language.js";
import { keepFresh } from "./panel.js";

const PORTION = 50;
const PAUSE_MS = 150;

const search = byId("trash-search");
let request;
let opened = []; // the removed folders that the person has gone into
let offset = 0;
let asked = 0; // to drop an answer that a later one has overtaken
let timer;

/** `onRequest` takes a command line, which is previewed like any other. */
export function startTrash(onRequest) {
  request = onRequest;
  keepFresh("trash", refresh);
  search.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => go([]), PAUSE_MS);
  });
}

function go(folders, start = 0) {
  [opened, offset] = [folders, start];
  byId("trash-list").scrollTop = 0;
  refresh().catch(quietly);
}

async function refresh() {
  const mine = ++asked;
  const text = opened.length ? `${opened.at(-1).number}/` : search.value.trim();
  const { entries, total, size } = await get("trash", { text, limit: PORTION, offset });
  if (mine !== asked) return;
  if (!entries.length && offset) return go(opened, offset - PORTION);
  if (!entries.length && opened.length) return go(opened.slice(0, -1));
  const nothing = text
    ? tr("No name in the trash fits.", "휴지통에 그런 이름이 없습니다.")
    : tr(
        "What sayso removes waits here. This is not the system's Recycle Bin.",
        "sayso로 지운 것이 여기에 보관됩니다. 컴퓨터의 휴지통과는 별개입니다.",
      );
  const back = { click: () => go(opened.slice(0, -1)) };
  showIfChanged(
    byId("trash-list"),
    opened.length > 0 && h("button.quiet", back, `← ${tr("Back", "뒤로")}: ${opened.at(-1).path}`),
    total ? h("ol.list", entries.map(item)) : h("p.nothing", icon("trash"), nothing),
  );
  showIfChanged(byId("trash-pages"), total > 0 && pages(entries.length, total, size));
}

function pages(shown, total, size) {
  const span = `${number(offset + 1)}-${number(offset + shown)}`;
  const turn = (label, way, isPossible) =>
    total > PORTION &&
    h(
      "button.plain",
      { click: () => go(opened, offset + way * PORTION), disabled: isPossible ? undefined : "" },
      label,
    );
  const count = tr(`${span} of ${number(total)}`, `${number(total)}개 중 ${span}`);
  return [
    h("span.note", `${count} · ${sizeText(size)}`),
    turn(tr("Newer", "이전"), -1, offset > 0),
    turn(tr("Older", "다음"), 1, offset + shown < total),
  ];
}

function item(entry) {
  const { path, isFolder, size, time, restore } = entry;
  const slash = path.lastIndexOf("/");
  const name = path.slice(slash + 1);
  const label = tr("Restore", "되살리기");
  const enter = { click: () => go([...opened, entry]) };
  return h(
    "li",
    icon(isFolder ? "folder" : "file"),
    h(
      "div",
      isFolder ? h("button.link.title", enter, name) : h("p.title", name),
      h("p.note", `${path.slice(0, slash) || "/"} · ${time} · ${sizeText(size)}`),
    ),
    h(
      "button.plain",
      { click: () => request(restore), "aria-label": `${label}: ${name}`, "data-line": restore },
      icon("undo"),
      label,
    ),
  );
}
