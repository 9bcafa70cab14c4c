// A plan's changes, played through to their net effect: what each folder gains and loses.
// A file that is moved twice has moved once, and one that is moved in its folder is renamed.

import { byFate } from "./fates.js";
import { join } from "./folders.js";

const IN_TRASH = "trash:";

const collator = new Intl.Collator("en", { numeric: true });

export const byName = (one, other) => collator.compare(one.name, other.name);

class Item {
  children = new Map();
  groups = new Map(); // what happens directly in this folder
  branches = new Set(); // the folders in it that stay, with something happening inside
  from = null; // { folder, name }: where it, or its original, was before the plan
  made = ""; // "new", "copied" or "restored"
  isFolder = true;
  tick = ""; // what unticks it, if anything does
  off = false; // unticked: it is drawn where it would have gone, and counts for nothing
  inside = { on: 0, off: 0 }; // the items with a tick that leave or arrive beneath it

  /** `disk` is its path before the plan, or null. */
  constructor(name, folder, disk) {
    Object.assign(this, { name, folder, disk });
  }

  /** Where the plan leaves it. Nothing in the trash. */
  get path() {
    return this.folder ? this.folder.path && join(this.folder.path, this.name) : this.disk;
  }

  child(name) {
    if (!this.children.has(name)) {
      this.children.set(name, new Item(name, this, this.disk && join(this.disk, name)));
    }
    return this.children.get(name);
  }

  place(folder, name) {
    this.folder?.children.delete(this.name);
    Object.assign(this, { folder, name });
    folder.children.set(name, this);
  }
}

/** Items with one fate. A route is two groups: where they leave, and where they arrive. */
class Group {
  items = [];
  count = 0;
  folders = 0;
  files = 0;
  size = 0;

  constructor(fate, side, other) {
    Object.assign(this, { fate, side, other });
  }

  add(item) {
    this.items.push(item);
    if (item.off) return;
    this.count++;
    this.folders += item.isFolder;
    this.files += item.files;
    this.size += item.size;
  }
}

export class Picture {
  root = new Item("", null, "/");
  trash = new Item("", null, null);
  totals = new Map(); // fate -> Group
  routes = []; // [leaving, arriving]

  constructor(changes) {
    const touched = new Set(changes.map((change) => this.#play(change)));
    for (const item of [...touched].sort(byName)) this.#mark(item);
    const folders = new Set([...touched].flatMap((item) => [item.folder, item.from?.folder]));
    for (const folder of folders) this.#branch(folder);
    this.breadth = folders.size;
    for (const item of touched) if (item.tick) countIn(item);
  }

  #find(path) {
    return path.split("/").reduce((item, name) => (name ? item.child(name) : item), this.root);
  }

  #put(item, path) {
    const slash = path.lastIndexOf("/");
    item.place(this.#find(path.slice(0, slash)), path.slice(slash + 1));
  }

  #play({ kind, path, to, replaces, isFolder, files, size, tick, splits, off = false }) {
    let item = new Item("", null, null);
    if (replaces) {
      item = this.#find(path);
      item.rewritten = true;
    } else if (kind === "mkdir" || kind === "write") {
      item.made = "new";
      this.#put(item, path);
    } else if (path.startsWith(IN_TRASH)) {
      Object.assign(item, { made: "restored", from: { folder: this.trash } });
      this.#put(item, to);
    } else if (kind === "copy") {
      const { folder, name, disk } = this.#find(path);
      Object.assign(item, { made: "copied", from: { folder, name }, disk });
      this.#put(item, to);
    } else {
      item = this.#find(path);
      const here = { folder: item.folder, name: item.name };
      if (kind === "trash" && item.made) Object.assign(item, { made: "", from: here });
      if (!item.made) item.from ??= here;
      if (kind === "trash") item.place(this.trash, item.name);
      else this.#put(item, to);
    }
    if (tick && !item.tick) Object.assign(item, { tick, splits });
    return Object.assign(item, { isFolder, files, size, off });
  }

  #fateOf({ made, folder, name, from, rewritten }) {
    if (made) return made;
    if (folder === this.trash) return "trashed";
    if (from && from.folder !== folder) return "moved";
    if (from && from.name !== name) return "renamed";
    return rewritten ? "rewritten" : "";
  }

  #mark(item) {
    const fate = (item.fate = this.#fateOf(item));
    if (!fate) return;
    for (const total of new Set([fate, item.rewritten && !item.made ? "rewritten" : fate])) {
      if (!this.totals.has(total)) this.totals.set(total, new Group(total));
      this.totals.get(total).add(item);
    }
    const source = item.from?.folder;
    if (!source || source === item.folder) return void groupIn(item.folder, fate, "").add(item);
    const route = [
      groupIn(source, fate, "from", item.folder),
      groupIn(item.folder, fate, "to", source),
    ];
    if (!route[0].items.length) this.routes.push(route);
    for (const group of route) group.add(item);
  }

  #branch(folder) {
    for (; folder?.folder && !folder.fate && hasNews(folder); folder = folder.folder) {
      folder.folder.branches.add(folder);
    }
  }
}

function countIn(item) {
  const above = new Set();
  for (let folder of [item.folder, item.from?.folder]) {
    for (; folder; folder = folder.folder) above.add(folder);
  }
  for (const folder of above) folder.inside[item.off ? "off" : "on"]++;
}

export const hasNews = (folder) => folder.groups.size > 0 || folder.branches.size > 0;

function groupIn(folder, fate, side, other = null) {
  if (!folder.groups.has(other)) folder.groups.set(other, {});
  return (folder.groups.get(other)[fate + side] ??= new Group(fate, side, other));
}

/** What leaves comes first. */
export const groupsOf = (folder) =>
  [...folder.groups.values()]
    .flatMap(Object.values)
    .sort((one, other) => (other.side === "from") - (one.side === "from") || byFate(one, other));
