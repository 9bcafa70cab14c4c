// Everything around the conversation, brought up to date: prompt, welcome, files and the panel.

import { get } from "./api.js";
import { byId, h, show, showIfChanged } from "./dom.js";
import { workspaceLabel } from "./folder.js";
import { language, setLanguage } from "./language.js";
import { memory, startAfresh } from "./memory.js";
import { refreshPanel } from "./panel.js";
import { setPlace, typeLine } from "./prompt.js";
import { reloadFolders } from "./tree/folders.js";
import { setWorkspace } from "./tree/tree.js";

/** Returns the session's state. */
export async function refresh() {
  const [state] = await Promise.all([get("session"), reloadFolders(), refreshPanel()]);
  // Another tab may have changed the folder.
  if ((memory.workspace ??= state.workspace) !== state.workspace) startAfresh();
  if (state.language !== language()) setLanguage(state.language);
  show(byId("workspace"), workspaceLabel(state.workspace));
  show(byId("note"), state.note);
  const example = (text) => h("button", { click: () => typeLine(text) }, text);
  showIfChanged(byId("examples"), state.examples.map(example));
  setPlace(state);
  setWorkspace(state);
  return state;
}
