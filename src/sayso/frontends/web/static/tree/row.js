// One row of the tree.

import { h, icon } from "../dom.js";
import { number, tr } from "../language.js";
import { caption } from "./fates.js";
import { groupsOf } from "./picture.js";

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
    groupsOf(folder).reduce((sum, group) => sum + (wanted(group) ? group.items.length : 0), 0);
  const gains = count(
    ({ side, fate }) => side === "to" || (!side && (fate === "new" || fate === "copied")),
  );
  const losses = count(({ side, fate }) => side === "from" && fate !== "copied");
  return [
    gains > 0 && h("span.gain", `+${number(gains)}`),
    losses > 0 && h("span.loss", `−${number(losses)}`),
  ];
}

/** A group's caption is seen on its first row and its open folders, and heard on all. */
export function rowView(row, { kinds, cwd, rootName }, isFirstOfGroup) {
  const { group, holder, expanded } = row;
  const element = h(
    "div.row",
    { role: "treeitem", tabindex: -1, "aria-level": row.depth + 1, title: row.name },
    { "aria-expanded": holder ? true : expanded },
    h("span.twisty", expanded !== undefined && icon("chevron")),
    row.remark ? row.act && icon("more") : iconOf(row, kinds),
    row.formerName && [h("del.name", row.formerName), icon("arrow")],
    h(row.remark ? "span.remark" : "span.name", row.remark ?? row.name.normalize()),
    holder && balance(holder),
    row.path === cwd && h("span.here", tr("you are here", "현재 위치")),
    h("span.spacer"),
    group &&
      !row.formerName &&
      h(isFirstOfGroup || holder ? "span.caption" : "span.unseen", caption(group, rootName)),
    row.detail && h("span.detail", row.detail),
    row.mention &&
      row.act &&
      h(
        "span.mention",
        { title: tr("Put its name in the prompt", "이름을 입력란에 넣기") },
        icon("plus"),
      ),
  );
  element.style.setProperty("--depth", row.depth);
  element.classList.add(
    ...[group?.fate, group?.side, holder && "holder", group && "marked"].filter(Boolean),
  );
  return element;
}
