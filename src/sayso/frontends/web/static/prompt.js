// The input line: its prompt, its keys, and the lines typed before.

import { byId, show } from "./dom.js";
import { tr } from "./language.js";
import { memory } from "./memory.js";
import { shortened } from "./names.js";
import { closeSuggestions, suggest, suggestionTakes } from "./suggestions.js";
import { actionFor, hint } from "./waiting.js";

const MOST_TYPED = 200;
const ECHO_MS = 100;
const PROMPT_TAIL = 12; // letters

const input = byId("input");
let place = { cwd: "/", focus: "" };
let recalled = 0; // how many lines back the input is
let draft = "";
let composedAt = -Infinity;

/** The folder under discussion follows the current one, in brackets. */
export const promptText = () =>
  `${memory.clova ? "CLOVA_SHELL" : place.cwd}${place.focus && ` [${place.focus}]`} >`;
export const focusPrompt = () => input.focus();

export function setPlace({ cwd, focus }) {
  place = { cwd, focus };
  drawPrompt();
}

export function drawPrompt() {
  show(byId("prompt"), shortened(promptText(), PROMPT_TAIL));
  byId("prompt").title = promptText();
  byId("prompt").classList.toggle("clova", memory.clova);
  input.placeholder =
    hint() || tr("Say what you want, or type help", "하고 싶은 일을 적어 보세요 (도움말: help)");
}

export function typeLine(text) {
  input.value = text;
  closeSuggestions();
  focusPrompt();
}

/** Put a file's name at the caret. */
export function mention(name) {
  const { value, selectionStart: start, selectionEnd: end } = input;
  const gap = /\S$/.test(value.slice(0, start)) ? " " : "";
  input.setRangeText(`${gap}${name} `, start, end, "end");
  closeSuggestions();
  focusPrompt();
}

/** `submit` returns whether it took the line. */
export function startPrompt(submit) {
  const send = () => {
    const line = input.value.trim();
    if (!line || !submit(line)) return;
    memory.typed = [...memory.typed.filter((old) => old !== line), line].slice(-MOST_TYPED);
    recalled = 0;
    typeLine("");
  };
  drawPrompt();
  byId("send").addEventListener("click", send);
  input.addEventListener("input", () => suggest(input, typeLine));
  input.addEventListener("blur", closeSuggestions);
  addEventListener("keyup", () => (composedAt = -Infinity));
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToIme(event)) return;
    const action = keyAction(event, send);
    if (!action) return;
    event.preventDefault();
    // A key that is held down must not answer the plan that it brought up.
    if (!event.repeat || event.key.startsWith("Arrow")) action();
  });
  byId("screen").addEventListener("click", ({ target }) => {
    if (getSelection().isCollapsed && !target.closest("button, a, summary, .excerpt")) focusPrompt();
  });
}

/** Safari ends a composition before its key arrives, and Chrome sends that Enter a second time. */
function belongsToIme(event) {
  const isEnter = event.key === "Enter" || event.code.endsWith("Enter");
  if (event.isComposing || event.keyCode === 229) {
    if (isEnter) composedAt = event.timeStamp;
    return true;
  }
  return isEnter && event.timeStamp - composedAt < ECHO_MS;
}

function keyAction(event, send) {
  const { key, target } = event;
  if (target.type === "search") return null;
  if (target !== input) {
    const isControlKey = key === "Enter" || key === " ";
    return isControlKey && target !== document.body ? null : actionFor(key);
  }
  const isFree = !input.value.trim() || key === "Escape";
  const own = { Enter: send, ArrowUp: () => recall(1), ArrowDown: () => recall(-1) };
  return suggestionTakes(event) ?? ((isFree && actionFor(key)) || own[key]);
}

function recall(step) {
  if (!recalled) draft = input.value;
  recalled = Math.min(Math.max(recalled + step, 0), memory.typed.length);
  typeLine(recalled ? memory.typed.at(-recalled) : draft);
}
