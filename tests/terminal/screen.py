"""The real terminal through a pty, read as a person sees it on an emulated screen."""

import time

import pyte

from tests.support import IS_WINE, SAYSO, WINDOWS

if WINDOWS:
    from tests.terminal.console import Child
else:
    from tests.terminal.pty import Child

ENTER, ESCAPE, CTRL_C, TAB, F2 = "\r", "\x1b", "\x03", "\t", "\x1bOQ"
UP, DOWN, DELETE = "\x1b[A", "\x1b[B", "\x1b[3~"
PAST_THE_HOLD = 1.2  # seconds in which an Enter after a choice is ignored
# Wine's console only claims to know escape sequences, so sayso is told that it is an old one.
_OLD_CONSOLE = [
    SAYSO[0],
    "-c",
    "import prompt_toolkit.output.windows10 as new, rich._windows as features, runpy\n"
    "import prompt_toolkit.input.win32 as keys\n"
    "keys.ConsoleInputReader._is_paste = lambda *_: False\n"  # a test types faster than anyone
    "keys._is_win_vt100_input_enabled = new.is_win_vt100_enabled = lambda: False\n"
    "features.get_windows_console_features = features.WindowsConsoleFeatures\n"
    "runpy.run_module('sayso', run_name='__main__')",
]


class Terminal:
    def __init__(self, *words):
        self.screen = pyte.Screen(100, 120)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self.child = Child([*(_OLD_CONSOLE if IS_WINE else SAYSO), *words], columns=100, rows=120)

    @property
    def lines(self):
        rows = (self.screen.buffer[row] for row in range(self.screen.lines))
        return ["".join(row[x].data for x in range(self.screen.columns)).rstrip() for row in rows]

    @property
    def text(self):
        return "\n".join(self.lines).rstrip()

    def until(self, holds):
        deadline = time.monotonic() + 60
        while not holds():
            assert time.monotonic() < deadline, self.text
            received = self.child.read(seconds=0.1)
            self.raw += received
            self._stream.feed(received)

    def press(self, keys, then):
        """Send `keys`, and wait for one more `then` on the screen."""
        seen = self.text.count(then)
        self.child.send(keys)
        self.until(lambda: self.text.count(then) > seen)

    def say(self, line, then):
        self.ready()
        self.press(line + ENTER, then)

    def ready(self):
        """Wait for an empty prompt, which has its grey hint under the cursor."""
        cursor, rows = self.screen.cursor, self.screen.buffer
        self.until(lambda: rows[cursor.y][cursor.x].fg == "brightblack")

    def exit_code(self):
        return self.child.exit_code(seconds=60)

    @property
    def prompt(self):
        """Its text and its colour."""
        self.ready()
        row = self.screen.cursor.y
        return self.lines[row].partition(" > ")[0] + " >", self.screen.buffer[row][0].fg
