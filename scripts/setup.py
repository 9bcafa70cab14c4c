"""Makes `.venv` match the project. It does nothing when it already does."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def main() -> None:
    if not (3, 11) <= sys.version_info < (3, 15):
        sys.exit("sayso needs Python 3.11 to 3.14. The variable PYTHON names another one to use.")
    extras = "[dev]" if "--dev" in sys.argv else ""
    wanted = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    done = VENV / f".sayso-{hashlib.sha256(wanted + bytes(ROOT)).hexdigest()[:12]}"
    if Path(f"{done}{extras}").exists() or Path(f"{done}[dev]").exists():
        return
    print("Setting up .venv (once) ...", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    install = ["pip", "install", "--quiet", "--disable-pip-version-check", "-c", "constraints.txt"]
    for module in ([*install, "-e", f".{extras}"], ["compileall", "-q", "src"]):
        subprocess.run([PYTHON, "-m", *module], cwd=ROOT, stdout=sys.stderr, check=True)
    Path(f"{done}{extras}").touch()


if __name__ == "__main__":
    main()
