// Which rows the tree has: the folders as they are or, while a plan waits, as it would leave them.

import { counted, number, sizeText, tr } from "../language.js";
import { join, listing, loadMore } from "./folders.js";
import { byName, groupsOf, hasNews } from "./picture.js";

const PORTION = 200;
const MOST_BRANCHES = 24;
// From the fullest picture to the briefest: rows of one group, and unchanged rows of one folder.
const DETAIL = [[40, 14], [40, 8], [40, 4], [40, 1], [8, 1], [5, 1], [3, 1], [2, 0]];

export function amount({ folders, files, size }) {
  const parts = folders ? [counted(folders, "folder", "폴더")] : [];
  if (files || !folders) parts.push(counted(files, "file", "파일"), sizeText(size));
  return parts.join(", ");
}

/** A folder as it is on disk. `open` holds the keys of the rows that are unfolded. */
export function plainRows(path, depth, open, prefix = "") {
  const found = listing(path);
  if (!found) return [];
  const rows = found.entries.flatMap((entry) => entryRows(path, entry, depth, open, prefix));
  const key = `${prefix}${path}//rest`;
  if (!found.total) rows.push({ key, depth, remark: found.error ?? tr("empty", "비어 있음") });
  return [...rows, ...unlistedRow(key, depth, path, found)];
}

function unlistedRow(key, depth, path, { total, entries }) {
  const left = number(total - entries.length);
  const remark = tr(`${left} more`, `${left}개 더 보기`);
  return total > entries.length ? [{ key, depth, remark, act: () => loadMore(path) }] : [];
}

function entryRows(folder, entry, depth, open, prefix) {
  const path = join(folder, entry.name);
  const row = { ...entry, key: prefix + path, path, depth };
  if (entry.type !== "folder") return [{ ...row, detail: entry.type === "file" && sizeText(entry.size) }];
  return unfoldable(row, path, open);
}

function unfoldable(row, disk, open) {
  const expanded = open.has(row.key);
  const act = () => (expanded ? open.delete(row.key) : open.add(row.key));
  const inside = expanded ? plainRows(disk, row.depth + 1, open, row.key === disk ? "" : row.key) : [];
  return [{ ...row, expanded, act }, ...inside];
}

/** The rows of a plan, with as much detail as `room` rows hold. */
export class PlanRows {
  #open = new Set();
  #extra = new Map(); // how many further rows of a list the person has asked for
  #perGroup;
  #unchanged;

  constructor(picture) {
    this.picture = picture;
  }

  rows(room) {
    const { root } = this.picture;
    // What the person has unfolded must not fold something else.
    if (!this.#open.size && !this.#extra.size) {
      for ([this.#perGroup, this.#unchanged] of DETAIL) {
        if (this.#inside(root, "", 1).length <= room) break;
      }
    }
    return this.#inside(root, "", 1);
  }

  #inside(folder, key, depth) {
    const groups = groupsOf(folder);
    const [unchanged, unchangedRows] = this.#others(folder, groups, key, depth);
    const branches = this.#capped([...folder.branches].sort(byName), `${key}//branches`, MOST_BRANCHES);
    const folders = [
      ...branches.shown.map((item) => ({ name: item.name, rows: this.#branch(item, key, depth) })),
      ...unchanged.filter((one) => one.rows[0].type === "folder"),
    ];
    const moreFolders = counted(branches.left.length, "more changed folder", "바뀌는 폴더");
    return [
      ...folders.sort(byName).flatMap((one) => one.rows),
      ...(branches.left.length ? [{ ...branches.more, depth, remark: moreFolders }] : []),
      ...groups.flatMap((group, index) => this.#group(group, `${key}//${index}`, depth)),
      ...unchanged.filter((one) => one.rows[0].type !== "folder").flatMap((one) => one.rows),
      ...unchangedRows,
    ];
  }

  #branch(item, above, depth) {
    const key = `${above}/${item.name}`;
    const row = { key, depth, name: item.name, type: "folder", holder: item };
    return [row, ...this.#inside(item, key, depth + 1)];
  }

  #group(group, key, depth) {
    const most = group.items.some(hasNews) ? MOST_BRANCHES : this.#perGroup;
    const { shown, left, more } = this.#capped(group.items, key, most);
    const rows = shown.flatMap((item, index) => this.#item(item, group, `${key}/${index}`, depth));
    if (!left.length) return rows;
    const remark = tr(`${number(left.length)} more`, `외 ${number(left.length)}개`);
    const detail = sizeText(left.reduce((sum, item) => sum + item.size, 0));
    return [...rows, { ...more, depth, remark, detail, group }];
  }

  #item(item, group, key, depth) {
    const isOldPlace = group.side === "from";
    const name = isOldPlace ? item.from.name : item.name;
    const formerName = group.fate === "renamed" ? item.from.name : undefined;
    const type = item.isFolder ? "folder" : "file";
    const detail = item.isFolder ? item.files > 0 && amount({ ...item, folders: 0 }) : sizeText(item.size);
    const row = { key, depth, name, formerName, type, detail, group };
    if (hasNews(item) && isOldPlace === (group.fate === "trashed")) {
      return [{ ...row, holder: item }, ...this.#inside(item, key, depth + 1)];
    }
    return item.isFolder && item.disk ? unfoldable(row, item.disk, this.#open) : [row];
  }

  /** What stays as it is: each entry with its rows, and then the row that stands for the rest. */
  #others(folder, groups, above, depth) {
    const found = folder.disk && listing(folder.disk);
    if (!found) return [[], []];
    const shown = new Set([...folder.branches].map((item) => item.name));
    for (const { fate, side, items } of groups) {
      const wasHere = side === "from" || fate === "renamed" || fate === "rewritten";
      if (wasHere) for (const item of items) shown.add(item.from?.name ?? item.name);
    }
    const entries = found.entries.filter((entry) => !shown.has(entry.name));
    const count = found.total > found.entries.length ? found.total - shown.size : entries.length;
    const key = `${above}//others`;
    if (count <= 0) return [[], []];
    if (!this.#open.has(key) && (count > this.#unchanged || count > entries.length)) {
      const remark = tr(`${number(count)} unchanged`, `그대로인 항목 ${number(count)}개`);
      return [[], [{ key, depth, remark, act: () => this.#open.add(key) }]];
    }
    const rowsOf = (entry) => entryRows(folder.disk, entry, depth, this.#open, above + "/");
    const listed = entries.map((entry) => ({ name: entry.name, rows: rowsOf(entry) }));
    return [listed, unlistedRow(key, depth, folder.disk, { total: count, entries })];
  }

  #capped(items, key, most) {
    const extra = this.#extra.get(key) ?? 0;
    const end = items.length > most + extra + 1 ? most + extra : items.length;
    const more = { key, act: () => this.#extra.set(key, extra + PORTION) };
    return { shown: items.slice(0, end), left: items.slice(end), more };
  }
}
