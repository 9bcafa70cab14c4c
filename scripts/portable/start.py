"""What a double click runs: sayso with no console window, and a message if it cannot start.

This is a process of its own, so that it can also tell of a crash or of a missing library.
"""

import ctypes
import subprocess
import sys
from pathlib import Path

ERROR_ICON_IN_FRONT = 0x10 | 0x10000
LINES_SHOWN = 12
ENDED_ON_PURPOSE = (0, 130, 143)
HEADING = "sayso를 실행할 수 없습니다. / sayso cannot run."

python = Path(sys.executable).with_name("python.exe")
try:
    # Its own children share the hidden console, so none of them flashes a window either.
    ended = subprocess.run(
        [python, "-m", "sayso", "start"],
        cwd=Path.home(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        creationflags=subprocess.CREATE_NO_WINDOW,
    )
    code, complaint = ended.returncode, ended.stderr.decode(errors="replace")
except OSError as error:
    code, complaint = 1, f"{python}: {error}"
if code not in ENDED_ON_PURPOSE:
    cause = "\n".join(complaint.splitlines()[-LINES_SHOWN:]) or f"{code:#x}"
    ctypes.windll.user32.MessageBoxW(None, f"{HEADING}\n\n{cause}", "sayso", ERROR_ICON_IN_FRONT)
sys.exit(code)
