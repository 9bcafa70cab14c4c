// The words and the icon for each thing that a plan can do to a file.

import { tr } from "../language.js";

const FATES = {
  new: { icon: "plus", name: ["New", "새로 생김"] },
  copied: { icon: "copy", name: ["Copied", "복사"] },
  moved: { icon: "arrow", name: ["Moved", "이동"] },
  renamed: { icon: "pencil", name: ["Renamed", "이름 바꿈"] },
  rewritten: { icon: "pencil", name: ["Rewritten", "고쳐 씀"] },
  trashed: { icon: "trash", name: ["To the trash", "휴지통으로"] },
  restored: { icon: "undo", name: ["Restored", "되살림"] },
};

const rank = ({ fate }) => Object.keys(FATES).indexOf(fate);

export const byFate = (one, other) => rank(one) - rank(other);
export const fateIcon = (fate) => FATES[fate].icon;
export const fateName = (fate) => tr(...FATES[fate].name);

/** What happens to the rows of a group, in a word or two. */
export function caption({ fate, side, other }, rootName) {
  if (!side || fate === "trashed" || fate === "restored") return fateName(fate);
  const folder = other.name || rootName;
  if (fate === "copied") {
    return side === "from" ? tr(`Copied to ${folder}`, `복사 → ${folder}`) : tr("Copy", "사본");
  }
  return side === "from"
    ? tr(`To ${folder}`, `→ ${folder}`)
    : tr(`From ${folder}`, `${folder}에서`);
}
