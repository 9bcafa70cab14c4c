// Log mode: sayso's own log, growing as it is written, until Esc.

import { get, quietly } from "./api.js";
import { h, keyButton } from "./dom.js";
import { tr } from "./language.js";
import { wait } from "./waiting.js";

const POLL_MS = 500;
const MOST_LINES = 500;

/** `args` are those of the `log` command. Resolves when the person leaves. */
export async function followLog(args) {
  const [level] = args.match(/error|warn|info/) ?? ["debug"];
  const { promise: left, resolve: leave } = Promise.withResolvers();
  const empty = tr("No such lines yet.", "아직 해당하는 로그가 없습니다.");
  const lines = h("div.lines", { tabindex: 0, "data-empty": empty });
  const box = h(
    "section.box.log",
    h(
      "h2",
      tr("Log mode", "로그 모드"),
      level !== "debug" && tr(` (${level} and worse)`, ` (${level} 이상)`),
    ),
    lines,
    h("div.actions", keyButton("plain", "Esc", tr("Leave", "나가기"), leave)),
  );
  const hint = tr("Esc leaves the log", "Esc로 나갑니다");
  const close = wait(box, { Escape: leave }, { hint, leave });
  let position = 0;
  do {
    const news = await get("log", { level, position }).catch(quietly);
    if (news?.lines.length) {
      lines.append(...news.lines.map((line) => h("p", { "data-level": line.split(" ")[2] }, line)));
      while (lines.childElementCount > MOST_LINES) lines.firstChild.remove();
      lines.scrollTop = lines.scrollHeight;
    }
    position = news?.position ?? position;
  } while (await Promise.race([left.then(() => false), pause()]));
  close();
}

const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MS, true));
