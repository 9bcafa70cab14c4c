// The choice of the folder to work in, and quitting. Only the page that sayso opened has them.

import { ApiError, get, hasKey, post, quietly, stopCalling } from "./api.js";
import { byId, h, icon, show } from "./dom.js";
import { tr } from "./language.js";
import { startAfresh } from "./memory.js";

const dialog = byId("chooser");
let offered = { places: [], samples: "" };

export async function startFolder() {
  if (!hasKey()) return;
  byId("change-folder").addEventListener("click", () => openChooser().catch(quietly));
  byId("quit").addEventListener("click", () => quit().catch(quietly));
  byId("chooser-close").addEventListener("click", () => dialog.close());
  byId("pasted").addEventListener("submit", (event) => {
    event.preventDefault();
    if (byId("pasted-path").value.trim()) choose(byId("pasted-path").value);
  });
  offered = await get("owner/places");
  byId("change-folder").hidden = byId("quit").hidden = false;
  if (offered.mustChoose) drawChooser();
}

/** The samples lie in a temporary folder, whose path would only puzzle. */
export const workspaceLabel = (path) =>
  path === offered.samples ? tr("Sample files", "연습용 예제 파일") : path;

async function openChooser() {
  offered = await get("owner/places");
  drawChooser();
}

function drawChooser() {
  const place = (label, note, path) =>
    h("li", h("button", { click: () => choose(path) }, icon("folder"), h("b", label), h("span", note)));
  const practice = tr("Practise with no file of yours", "내 파일 없이 연습해 보기");
  show(
    byId("places"),
    offered.places.map(({ label, path }) => place(label, path, path)),
    place(tr("Sample files", "연습용 예제 파일"), practice, null),
  );
  show(byId("chooser-problem"));
  byId("chooser-close").hidden = offered.mustChoose;
  if (!dialog.open) dialog.showModal();
}

async function choose(path) {
  try {
    await post("owner/folder", { path });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return show(byId("chooser-problem"), error.message);
  }
  startAfresh();
}

async function quit() {
  await post("owner/quit");
  stopCalling();
  const farewell = tr("sayso has quit. You can close this tab.", "sayso를 끝냈습니다. 이 탭을 닫아도 됩니다.");
  show(document.querySelector("main"), h("p.farewell", { role: "status" }, farewell));
  for (const control of document.querySelectorAll("header button")) control.hidden = true;
}
