// Starts the page, and keeps it in step with the server.

import { get, isConnected, quietly } from "./api.js";
import { byId } from "./dom.js";
import { language, setLanguage, tr } from "./language.js";
import { startPanel } from "./panel.js";
import { focusPrompt, startPrompt } from "./prompt.js";
import { refresh } from "./surroundings.js";
import { request, resume, submit } from "./terminal.js";
import { restoreTranscript } from "./transcript.js";

const HEARTBEAT_MS = 3000;

async function beat() {
  const wasConnected = isConnected();
  await get("progress");
  if (!wasConnected) await refresh();
}

setLanguage(language());
restoreTranscript();
startPrompt(submit);
startPanel(request);

byId("language").addEventListener("click", () => {
  setLanguage(tr("ko", "en"));
  refresh().catch(quietly);
  focusPrompt();
});
// Files may have changed in another program meanwhile.
addEventListener("focus", () => refresh().catch(quietly));
setInterval(() => beat().catch(quietly), HEARTBEAT_MS);
resume().catch(quietly);
