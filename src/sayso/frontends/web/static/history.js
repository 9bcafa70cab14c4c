// The History tab: what was said and done, with a button to undo each plan.

import { get, quietly } from "./api.js";
import { byId, h, icon, showIfChanged } from "./dom.js";
import { counted, tr } from "./language.js";
import { keepFresh } from "./panel.js";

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
export function startHistory(onRequest) {
  request = onRequest;
  keepFresh("history", refresh);
}

async function refresh() {
  const { plans, total, said } = await get("history", { limit });
  const more = () => {
    limit += PORTION;
    refresh().catch(quietly);
  };
  const nothing = tr(
    "Whatever changes your files is listed here, with a button to undo it.",
    "파일을 바꾼 작업이 여기에 쌓이고, 버튼 하나로 되돌릴 수 있습니다.",
  );
  const erase = { click: () => request("history clear") };
  showIfChanged(
    byId("history"),
    total ? h("ol.list", plans.map(item)) : h("p.nothing", icon("undo"), nothing),
    total > plans.length &&
      h("button.quiet", { click: more }, tr("Show earlier ones", "이전 기록 보기")),
    said > 0 && h("button.quiet", erase, icon("cross"), tr("Erase my words", "입력한 말 지우기")),
  );
}

function item({ id, time, state, changes, title, said, undoable }) {
  const label = tr("Undo", "되돌리기");
  const undo = { click: () => request(`undo ${id}`), "aria-label": `${label}: ${said || title}` };
  return h(
    `li.${state}`,
    h(
      "div",
      said && h("p.title", said),
      h(said ? "code.note" : "code.title", title),
      h(
        "p.note",
        `#${id} · ${time} · ${counted(changes, "change", "변경")} `,
        STATES[state] && h("span.badge", tr(...STATES[state])),
      ),
    ),
    undoable && h("button.plain", undo, icon("undo"), label),
  );
}
