"""Runs JavaScript from standard input, as a process of its own. It has `console` and no more."""

import faulthandler
import os
import sys

SECONDS = 5
MEMORY_MB = 128
OUTPUT_CHARACTERS = 1_000_000
THREW, TOO_MUCH_OUTPUT = 10, 11

_CONSOLE = """
(emit => {
  const show = value => {
    if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
    try { return JSON.stringify(value); } catch { return String(value); }
  };
  const print = (...values) => { emit((values.map(show).join(" ") + "\\n").toWellFormed()); };
  globalThis.console = { log: print, info: print, warn: print, error: print, debug: print };
  delete globalThis.emit;
})(emit);
"""


def main() -> int:
    import quickjs

    # The parent keeps the time. This ends a script whose parent was killed.
    faulthandler.dump_traceback_later(2 * SECONDS, exit=True)
    room = OUTPUT_CHARACTERS

    def emit(text: str) -> None:
        nonlocal room
        room -= len(text)
        if room < 0:
            os._exit(TOO_MUCH_OUTPUT)
        sys.stdout.buffer.write(text.encode())

    engine = quickjs.Context()
    engine.set_memory_limit(MEMORY_MB * 1024 * 1024)
    engine.add_callable("emit", emit)
    try:
        engine.eval(_CONSOLE)
        engine.eval(sys.stdin.buffer.read().decode())
        while engine.execute_pending_job():
            pass
    except (quickjs.JSException, MemoryError, ValueError) as error:
        sys.stderr.buffer.write(str(error).encode(errors="replace")[:500])
        return THREW
    return 0


if __name__ == "__main__":
    sys.exit(main())
