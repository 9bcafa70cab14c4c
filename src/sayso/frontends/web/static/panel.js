// The panel beside the terminal: its two tabs, and the history with a button to undo each plan.

import { get, quietly } from "./api.js";
import { byId, h, icon, showIfChanged } from "./dom.js";
import { counted, tr } from "./language.js";

const TABS = ["files", "history"];
const PORTION = 50;
const STATES = {
  undone: ["undone", "되돌림"],
  running: ["running", "실행 중"],
  failed: ["partly done", "일부 완료"],
  interrupted: ["interrupted", "중단됨"],
};

let request;
let limit = PORTION;

/** `onRequest` takes a command line, which is previewed like any other. */
export function startPanel(onRequest) {
  request = onRequest;
  TABS.forEach((name, index) => {
    const tab = byId(`${name}-tab`);
    tab.addEventListener("click", () => showTab(name));
    tab.addEventListener("keydown", ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      showTab(TABS[1 - index]);
      byId(`${TABS[1 - index]}-tab`).focus();
    });
  });
}

export function showTab(chosen) {
  for (const name of TABS) {
    byId(name).hidden = name !== chosen;
    byId(`${name}-tab`).setAttribute("aria-selected", name === chosen);
    byId(`${name}-tab`).tabIndex = name === chosen ? 0 : -1;
  }
  refreshHistory().catch(quietly);
}

export async function refreshHistory() {
  if (byId("history").hidden) return;
  const { plans, total } = await get("history", { limit });
  const more = () => {
    limit += PORTION;
    refreshHistory().catch(quietly);
  };
  const nothing = tr(
    "Whatever changes your files is listed here, with a button to undo it.",
    "파일을 바꾼 작업이 여기에 쌓이고, 버튼 하나로 되돌릴 수 있습니다.",
  );
  showIfChanged(
    byId("history"),
    total ? h("ol", plans.map(item)) : h("p.nothing", icon("undo"), nothing),
    total > plans.length &&
      h("button.quiet", { click: more }, tr("Show earlier ones", "이전 기록 보기")),
  );
}

function item({ id, time, state, changes, title, undoable }) {
  const label = tr("Undo", "되돌리기");
  const undo = { click: () => request(`undo ${id}`), "aria-label": `${label}: ${title}` };
  return h(
    `li.${state}`,
    h(
      "div",
      h("code", title),
      h(
        "p.note",
        `#${id} · ${time} · ${counted(changes, "change", "변경")} `,
        STATES[state] && h("span.badge", tr(...STATES[state])),
      ),
    ),
    undoable && h("button.plain", undo, icon("undo"), label),
  );
}
