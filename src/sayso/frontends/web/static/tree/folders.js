// The listings that the tree shows. Each is fetched when it is first asked for, a portion at a time.

import { ApiError, get } from "../api.js";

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
    load(path).then(changed);
  }
  return listings.get(path);
}

export const loadMore = (path) => load(path, 5 * PORTION).then(changed);

/** Forget which listings are in use; the drawing that follows asks for those that still are. */
export const beginDrawing = () => used.clear();

/** What is on the screen stays until its successor has come, so that nothing flickers. */
export async function reloadFolders() {
  for (const path of listings.keys()) if (!used.has(path)) listings.delete(path);
  await Promise.all([...used].map((path) => load(path)));
}

async function load(path, extra = 0) {
  const limit = Math.max(listings.get(path)?.entries.length ?? 0, PORTION) + extra;
  try {
    listings.set(path, await get("files", { path, limit }));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.ruleId === "disconnected") return;
    listings.set(path, { entries: [], total: 0, error: error.message });
  }
}
