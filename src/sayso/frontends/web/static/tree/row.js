// One row of the tree.

import { h, icon } from "../dom.js";
import { number, tr } from "../language.js";
import { shortened, widthOf, withChange } from "../names.js";
import { isPicture, thumbnail } from "../pictures.js";
import { caption } from "./fates.js";
import { groupsOf } from "./picture.js";
import { isSelected } from "./selection.js";

const WIDEST_PAIR = 30; // an old and a new name that are wider get a line each

// The icon for each of the server's kinds of file. The first kind that fits is taken.
const ICONS = {
  spreadsheets: "sheet",
  slides: "slides",
  documents: "document",
  images: "image",
  video: "media",
  audio: "media",
  archives: "archive",
  code: "code",
};

function iconOf({ icon: emoji, type, name }, kinds) {
  if (emoji) return h("span.icon.emoji", emoji);
  if (type !== "file") return icon(type === "special" ? "file" : type);
  const extension = name.split(".").slice(1).at(-1)?.toLowerCase();
  const element = icon(
    ICONS[Object.keys(ICONS).find((kind) => kinds[kind].includes(extension))] ?? "file",
  );
  element.dataset.extension = extension ?? "";
  return element;
}

/** How many things a folder gains and loses. */
function balance(folder) {
  const count = (wanted) =>
    groupsOf(folder).reduce((sum, group) => sum + (wanted(group) ? group.count : 0), 0);
  const gains = count(
    ({ side, fate }) => side === "to" || (!side && (fate === "new" || fate === "copied")),
  );
  const losses = count(({ side, fate }) => side === "from" && fate !== "copied");
  return [
    gains > 0 && h("span.gain", `+${number(gains)}`),
    losses > 0 && h("span.loss", `−${number(losses)}`),
  ];
}

export const isLeftOut = ({ tick, off }) => (tick ? tick.state === false : off);

function names({ remark, name, formerName }) {
  if (remark) return h("span.remark", remark);
  if (!formerName) return h("span.name", shortened(name));
  const pair = [
    h("del.name", withChange(formerName, name)),
    icon("arrow"),
    h("span.name", withChange(name, formerName)),
  ];
  return widthOf(formerName + name) > WIDEST_PAIR ? h("span.stacked", pair) : pair;
}

function captionOf(row, rootName, isFirstOfGroup) {
  const { group, holder, formerName } = row;
  if (group && isLeftOut(row)) return h("span.caption", tr("left out", "제외"));
  if (!group || formerName) return null;
  return h(isFirstOfGroup || holder ? "span.caption" : "span.unseen", caption(group, rootName));
}

const tool = (name, title, symbol) => h(`span.tool.${name}`, { title }, icon(symbol));

/** A group's caption is seen on its first row and its open folders, and heard on all. */
export function rowView(row, { kinds, cwd, rootName }, mode, isFirstOfGroup) {
  const { group, holder, expanded, tick } = row;
  const canSelect = mode === "plain" && row.depth > 0 && row.path;
  const isOnDisk = row.type === "file" && row.disk;
  const checkTitle = tick ? tr("Include it", "포함 여부") : tr("Select it", "선택");
  const element = h(
    "div.row",
    { role: "treeitem", tabindex: -1, "aria-level": row.depth + 1 },
    { title: [row.formerName, row.name].filter(Boolean).join(" → ") },
    { "aria-expanded": holder ? true : expanded },
    tick && { "aria-checked": tick.state },
    canSelect && { "aria-selected": isSelected(row.path) },
    (tick || canSelect) && h("span.check", { title: checkTitle }, icon("check")),
    h("span.twisty", expanded !== undefined && icon("chevron")),
    isOnDisk && isPicture(row.name) && thumbnail(row.disk, row.size),
    row.remark ? row.act && icon("more") : iconOf(row, kinds),
    names(row),
    holder && balance(holder),
    row.path === cwd && h("span.here", tr("you are here", "현재 위치")),
    h("span.spacer"),
    isOnDisk && tool("read", tr("Read it", "내용 보기"), "eye"),
    mode === "plain" &&
      row.mention &&
      row.act &&
      tool("mention", tr("Put its name in the prompt", "이름을 입력란에 넣기"), "plus"),
    captionOf(row, rootName, isFirstOfGroup),
    row.detail && h("span.detail", row.detail),
  );
  element.style.setProperty("--depth", row.depth);
  const looks = [group?.fate, group?.side, holder && "holder", group && "marked"];
  element.classList.add(...[...looks, group && isLeftOut(row) && "off"].filter(Boolean));
  return element;
}
