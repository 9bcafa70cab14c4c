// Long names lose their middle, never their end, which is where names differ.

import { h } from "./dom.js";

const TAIL = 11; // letters
const LONGEST_NUMBER = 8; // digits that stay, beyond the tail
const SHORTEST_HEAD = 3; // letters; fewer take no more room than an ellipsis

/** In Latin letters, of which one Korean letter takes two. */
export const widthOf = (text) => text.normalize().replace(/[^\0-\u10ff]/gu, "..").length;

/** Pieces for a flex box, of which only the first can shrink. */
function pieces(letters, tail, look = "span") {
  let cut = Math.max(letters.length - tail, 0);
  // The end of a number would read as another number.
  const least = Math.max(cut - LONGEST_NUMBER, 0);
  while (cut > least && /^[\d,]{2}$/.test(letters[cut - 1] + letters[cut])) cut--;
  if (cut < SHORTEST_HEAD) cut = 0;
  return [
    cut > 0 && h(`${look}.shrinks`, letters.slice(0, cut).join("")),
    letters.length > cut && h(`${look}.stays`, letters.slice(cut).join("")),
  ];
}

export function shortened(text, tail = TAIL) {
  const letters = [...text.normalize()];
  return letters.length > tail + 4 ? pieces(letters, tail) : h("span.shrinks", letters.join(""));
}

/** `name`, with the part in which it differs from `other` marked. That part is cut last. */
export function withChange(name, other) {
  const [own, others] = [name, other].map((text) => [...text.normalize()]);
  const most = Math.min(own.length, others.length);
  let [start, end] = [0, 0];
  while (start < most && own[start] === others[start]) start++;
  while (end < most - start && own.at(-1 - end) === others.at(-1 - end)) end++;
  const after = own.slice(own.length - end);
  return [
    pieces(own.slice(0, start), 3),
    pieces(own.slice(start, own.length - end), 6, "mark"),
    pieces(after, 7),
  ];
}
