// The panel beside the terminal, and its tabs.

import { quietly } from "./api.js";
import { byId } from "./dom.js";

const TABS = ["files", "history", "trash", "reader"];

const refreshers = new Map();

/** `refresh` brings the tab `name` up to date. It is called only while that tab is shown. */
export const keepFresh = (name, refresh) => refreshers.set(name, refresh);

export const refreshPanel = () => refreshers.get(TABS.find((name) => !byId(name).hidden))?.();

export function showTab(chosen) {
  byId(`${chosen}-tab`).hidden = false;
  for (const name of TABS) {
    byId(name).hidden = name !== chosen;
    byId(`${name}-tab`).setAttribute("aria-selected", name === chosen);
    byId(`${name}-tab`).tabIndex = name === chosen ? 0 : -1;
  }
  refreshPanel()?.catch(quietly);
}

for (const name of TABS) {
  byId(`${name}-tab`).addEventListener("click", () => showTab(name));
  byId(`${name}-tab`).addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const shown = TABS.filter((one) => !byId(`${one}-tab`).hidden);
    const next = shown.at((shown.indexOf(name) + step) % shown.length);
    showTab(next);
    byId(`${next}-tab`).focus();
  });
}
