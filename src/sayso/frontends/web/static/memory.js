// What this tab keeps over a reload. It goes when the tab is closed.

const KEY = "sayso";

export const memory = {
  session: crypto.randomUUID(),
  workspace: null,
  clova: false,
  typed: [],
  entries: [],
  unfolded: [],
  unanswered: null, // the request that was under way
  ...JSON.parse(sessionStorage.getItem(KEY)),
};

/** Load the page again with nothing of this conversation, which was about another folder. */
export function startAfresh() {
  Object.assign(memory, { entries: [], unfolded: [], unanswered: null, workspace: null });
  location.reload();
}

// Stored only while the page is away, so that a duplicated tab gets a session of its own.
sessionStorage.removeItem(KEY);
addEventListener("pageshow", () => sessionStorage.removeItem(KEY));
addEventListener("pagehide", () => {
  for (let { entries } = memory; ; entries = entries.slice(Math.ceil(entries.length / 2))) {
    try {
      return sessionStorage.setItem(KEY, JSON.stringify({ ...memory, entries }));
    } catch (full) {
      if (!entries.length) throw full;
    }
  }
});
