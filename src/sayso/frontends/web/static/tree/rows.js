// Which rows the tree has: the folders as they are or, while a plan waits, as it would leave them.

import { counted, number, sizeText, tr } from "../language.js";
import { join, listing, loadMore } from "./folders.js";
import { byName, groupsOf, hasNews } from "./picture.js";
import { tickAt, tickOf } from "./ticks.js";

const PORTION = 100;
// How many changed folders and groups are listed in one folder: fewer in a plan with very many.
const [PER_FOLDER, PER_FOLDER_IF_WIDE, WIDE] = [24, 4, 60];
// From the fullest picture to the briefest: rows of one group, and unchanged rows of one folder.
const DETAIL = [
  [40, 14],
  [40, 8],
  [40, 4],
  [40, 1],
  [8, 1],
  [5, 1],
  [3, 1],
  [2, 0],
];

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
  if (entry.type !== "folder")
    return [{ ...row, disk: path, detail: entry.type === "file" && sizeText(entry.size) }];
  return unfoldable(row, path, open);
}

function unfoldable(row, disk, open) {
  const expanded = open.has(row.key);
  const act = () => (expanded ? open.delete(row.key) : open.add(row.key));
  const inside = expanded
    ? plainRows(disk, row.depth + 1, open, row.key === disk ? "" : row.key)
    : [];
  return [{ ...row, expanded, act }, ...inside];
}

/** The rows of a plan, with as much detail as `room` rows hold. */
export class PlanRows {
  #open = new Set();
  #extra = new Map(); // how many further rows of a list the person has asked for
  #perFolder;
  #perGroup;
  #unchanged;

  /** An edited plan keeps what the person has unfolded, so that no row jumps. */
  show(picture, hasTicks, isPartial) {
    Object.assign(this, { picture, hasTicks, isPartial });
    this.#perFolder = picture.breadth > WIDE ? PER_FOLDER_IF_WIDE : PER_FOLDER;
  }

  /** In a partial picture a folder has none, as it would also untick what is not drawn. */
  tickOf = (item) => this.hasTicks && (item.tick || !this.isPartial) && tickOf(item);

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
    const { entries, rest } = this.#unchangedIn(folder, groups, key, depth);
    const isFolder = ([row]) => row.type === "folder";
    const branches = [...folder.branches].sort(byName);
    const [shown, more] = this.#capped(branches, `${key}//branches`, this.#perFolder, depth);
    const folders = [
      ...shown.map((item) => this.#branch(item, key, depth)),
      ...entries.filter(isFolder),
    ];
    const sides = [...Map.groupBy(groups, (group) => group.side)];
    return [
      ...folders.sort(([one], [other]) => byName(one, other)).flat(),
      ...more((left) => ({
        remark: counted(left.length, "more changed folder", "그 밖에 바뀌는 폴더"),
      })),
      ...sides.flatMap(([side, some]) => this.#groups(some, `${key}//${side}`, depth)),
      ...entries.filter((rows) => !isFolder(rows)).flat(),
      ...rest,
    ];
  }

  #groups(groups, key, depth) {
    const [shown, more] = this.#capped(groups, key, this.#perFolder, depth);
    return [
      ...shown.flatMap((group, index) => this.#group(group, `${key}/${index}/`, depth)),
      ...more((left) => itemsLeft(left.flatMap((group) => group.items))),
    ];
  }

  #branch(item, above, depth) {
    const key = `${above}/${item.name}`;
    const row = { key, depth, name: item.name, type: "folder", holder: item, tick: this.tickOf(item) };
    return [row, ...this.#inside(item, key, depth + 1)];
  }

  #group(group, key, depth) {
    const most = group.items.some(hasNews) ? this.#perFolder : this.#perGroup;
    const [shown, more] = this.#capped(group.items, key, most, depth);
    return [
      ...shown.flatMap((item, index) => this.#item(item, group, key + index, depth)),
      ...more((left) => ({ ...itemsLeft(left), group })),
    ];
  }

  #item(item, group, key, depth) {
    const isOldPlace = group.side === "from";
    const name = isOldPlace ? item.from.name : item.name;
    const formerName = group.fate === "renamed" ? item.from.name : undefined;
    const type = item.isFolder ? "folder" : "file";
    const detail = item.isFolder
      ? item.files > 0 && amount({ ...item, folders: 0 })
      : sizeText(item.size);
    const row = { key, depth, name, formerName, type, detail, group, tick: this.tickOf(item) };
    Object.assign(row, { disk: item.disk, size: item.size, off: item.off });
    if (hasNews(item) && isOldPlace === (group.fate === "trashed")) {
      return [{ ...row, holder: item }, ...this.#inside(item, key, depth + 1)];
    }
    if (!item.isFolder || !item.disk) return [row];
    const [own, ...held] = unfoldable(row, item.disk, this.#open);
    const withTick = (one) =>
      item.splits && one.path && this.hasTicks ? { ...one, tick: tickAt(one.path, !item.off) } : one;
    return [own, ...held.map(withTick)];
  }

  /** What stays as it is: the rows of each entry, and the row that stands for the rest. */
  #unchangedIn(folder, groups, above, depth) {
    const found = !this.isPartial && folder.disk && listing(folder.disk);
    if (!found) return { entries: [], rest: [] };
    const changed = new Set([...folder.branches].map((item) => item.name));
    for (const { fate, side, items } of groups) {
      const wasHere = side === "from" || fate === "renamed" || fate === "rewritten";
      if (wasHere) for (const item of items) changed.add(item.from?.name ?? item.name);
    }
    const entries = found.entries.filter((entry) => !changed.has(entry.name));
    const total = found.total > found.entries.length ? found.total - changed.size : entries.length;
    const key = `${above}//unchanged`;
    if (!this.#open.has(key) && total > Math.min(this.#unchanged, entries.length)) {
      const remark = tr(`${number(total)} unchanged`, `그대로인 항목 ${number(total)}개`);
      return { entries: [], rest: [{ key, depth, remark, act: () => this.#open.add(key) }] };
    }
    return {
      entries: entries.map((entry) =>
        entryRows(folder.disk, entry, depth, this.#open, `${above}/`),
      ),
      rest: unlistedRow(key, depth, folder.disk, { total, entries }),
    };
  }

  /** The items to show, and a function from words for the others to the row that unfolds them. */
  #capped(items, key, most, depth) {
    const extra = this.#extra.get(key) ?? 0;
    const end = items.length > most + extra + 1 ? most + extra : items.length;
    const act = () => this.#extra.set(key, extra + PORTION);
    const more = (describe) =>
      end < items.length ? [{ key, depth, act, ...describe(items.slice(end)) }] : [];
    return [items.slice(0, end), more];
  }
}

const itemsLeft = (items) => ({
  remark: tr(`${number(items.length)} more`, `외 ${number(items.length)}개`),
  detail: sizeText(items.reduce((sum, item) => sum + item.size, 0)),
});
