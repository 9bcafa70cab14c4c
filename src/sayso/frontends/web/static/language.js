// English and Korean, side by side where they are used, as in the rest of sayso.

import { memory } from "./memory.js";

/** The language that holds whatever is typed: the one chosen with the button, or else a Korean
 * browser's. Many who read only Korean have an English browser, so that one follows the requests. */
export const fixedLanguage = () =>
  localStorage.getItem("language") ?? (navigator.language.startsWith("ko") ? "ko" : null);

export const language = () => memory.language ?? fixedLanguage() ?? "en";

export function chooseLanguage(chosen) {
  localStorage.setItem("language", chosen);
  setLanguage(chosen);
}

export const tr = (en, ko) => (language() === "ko" ? ko : en);

/** In index.html the English is in place, and the Korean in `data-ko` and `data-ko-label`. */
export function setLanguage(chosen) {
  memory.language = document.documentElement.lang = chosen;
  for (const element of document.querySelectorAll("[data-ko]")) {
    element.dataset.en ??= element.textContent;
    element.textContent = element.dataset[chosen];
  }
  for (const element of document.querySelectorAll("[data-ko-label]")) {
    element.dataset.enLabel ??= element.getAttribute("aria-label");
    element.setAttribute("aria-label", element.dataset[`${chosen}Label`]);
    if (element.type === "search") element.placeholder = element.ariaLabel;
  }
}

export const number = (value) => value.toLocaleString("en");

export const counted = (count, en, ko) =>
  tr(`${number(count)} ${en}${count === 1 ? "" : "s"}`, `${ko} ${number(count)}개`);

export function sizeText(bytes) {
  const units = ["B", "KB", "MB", "GB", "TB"];
  let [size, unit] = [bytes, 0];
  for (; size >= 1000 && unit < units.length - 1; unit++) size /= 1024;
  return `${size.toFixed(unit && size < 10 ? 1 : 0)} ${units[unit]}`;
}
