// Starts the page, and keeps it in step with the server.

import { get, isConnected, quietly } from "./api.js";
import { byId } from "./dom.js";
import { startFolder } from "./folder.js";
import { startHistory } from "./history.js";
import { chooseLanguage, language, setLanguage, tr } from "./language.js";
import { focusPrompt, startPrompt } from "./prompt.js";
import { refresh } from "./surroundings.js";
import { request, resume, submit } from "./terminal.js";
import { restoreTranscript } from "./transcript.js";
import { startTrash } from "./trash.js";

const HEARTBEAT_MS = 3000;

async function beat() {
  const wasConnected = isConnected();
  await get("progress");
  if (!wasConnected) await refresh();
}

setLanguage(language());
restoreTranscript();
startPrompt(submit);
startHistory(request);
startTrash(request);

byId("language").addEventListener("click", () => {
  chooseLanguage(tr("ko", "en"));
  refresh().catch(quietly);
  focusPrompt();
});
// Files may have changed in another program meanwhile.
addEventListener("focus", () => refresh().catch(quietly));
setInterval(() => beat().catch(quietly), HEARTBEAT_MS);
startFolder().catch(quietly).then(resume);
