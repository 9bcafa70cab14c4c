// Calls to the server, and the banner that says when it cannot be reached.

import { byId, showIfChanged, withCode } from "./dom.js";
import { fixedLanguage, language, tr } from "./language.js";
import { memory } from "./memory.js";

const given = new URLSearchParams(location.search);
if (given.get("token")) {
  if (given.get("token") !== localStorage.getItem("token")) localStorage.removeItem("key");
  for (const name of ["token", "key"]) if (given.get(name)) localStorage.setItem(name, given.get(name));
  history.replaceState(null, "", "/");
}

let hasQuit = false;

export const hasKey = () => localStorage.getItem("key") !== null;

export function stopCalling() {
  hasQuit = true;
}

export class ApiError extends Error {
  constructor({ message, suggestion = "", ruleId, isReply = false }) {
    super(message);
    Object.assign(this, { suggestion: suggestion.trim(), ruleId, isReply });
  }
}

export const isConnected = () => byId("banner").hidden;

export const get = (path, query = {}) => call(`${path}?${new URLSearchParams(query)}`, {});

/** A request that is sent again with its `key` gets the first one's reply. */
export const post = (path, body = {}, { signal, key } = {}) =>
  call(path, { method: "POST", body: JSON.stringify(body), signal }, key);

/** For calls whose failure the banner already tells. */
export function quietly(error) {
  if (!(error instanceof ApiError)) throw error;
}

async function call(path, options, key) {
  if (hasQuit) throw new ApiError({ ruleId: "disconnected" });
  const headers = {
    Authorization: `Bearer ${localStorage.getItem("token")}`,
    "Accept-Language": language(),
    "Content-Type": "application/json",
    "X-Sayso-Session": memory.session,
    "X-Sayso-Reader": "person",
    ...(fixedLanguage() && { "X-Sayso-Language": fixedLanguage() }),
    ...(path.startsWith("owner/") && { "X-Sayso-Key": localStorage.getItem("key") }),
    ...(key && { "Idempotency-Key": key }),
  };
  let reply;
  try {
    reply = await (await fetch(`/api/${path}`, { ...options, headers })).json();
  } catch {
    if (options.signal?.aborted) throw new ApiError({ ruleId: "cancelled" });
    throw disconnected(
      tr("sayso is not answering.", "sayso 서버와 연결이 끊겼습니다."),
      tr(
        "Start it again with a double click or `sayso start`. History then shows what was done.",
        "sayso를 두 번 누르거나 `sayso start`로 다시 시작하세요. 한 일은 작업 기록에서 볼 수 있습니다.",
      ),
    );
  }
  if (reply.error?.ruleId === "token") {
    throw disconnected(reply.error.message, reply.error.suggestion);
  }
  byId("banner").hidden = true;
  if (reply.error) throw new ApiError(reply.error);
  return reply.data;
}

function disconnected(message, suggestion) {
  byId("banner").hidden = false;
  showIfChanged(byId("banner"), message, " ", withCode(suggestion));
  return new ApiError({ message, suggestion, ruleId: "disconnected" });
}
