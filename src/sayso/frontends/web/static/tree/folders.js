// The listings that the tree shows. Each is fetched when it is first asked for, a portion at a time.

import { get, isConnected, quietly } from "../api.js";

const PORTION = 100;

const listings = new Map(); // path -> { entries, total, error }, or null while it is on its way
const used = new Set(["/"]);
let changed = () => {};

export const join = (folder, name) => `${folder === "/" ? "" : folder}/${name}`;

export function onListing(listener) {
  changed = listener;
}

export function listing(path) {
  used.add(path);
  if (!listings.has(path)) {
    listings.set(path, null);
    load(path);
  }
  return listings.get(path);
}

export const loadMore = (path) => load(path, 5 * PORTION);

/** Forget which listings are in use; the drawing that follows asks for those that still are. */
export const beginDrawing = () => used.clear();

/** What is on the screen stays until its successor has come, so that nothing flickers. */
export async function reloadFolders() {
  for (const path of listings.keys()) if (!used.has(path)) listings.delete(path);
  await Promise.all([...used].map((path) => load(path)));
}

async function load(path, extra = 0) {
  const limit = Math.max(listings.get(path)?.entries.length ?? 0, PORTION) + extra;
  const found = await get("files", { path, limit }).catch((error) => {
    quietly(error);
    return isConnected() ? { entries: [], total: 0, error: error.message } : listings.get(path);
  });
  // Drawing for nothing would swallow a click that is under way.
  if (JSON.stringify(found) === JSON.stringify(listings.get(path))) return;
  listings.set(path, found);
  changed();
}
