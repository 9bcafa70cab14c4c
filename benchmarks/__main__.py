"""`python -m benchmarks [NAME...]` prints a Markdown table for each benchmark."""

import compileall
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent


def main() -> None:
    # An installed sayso has its bytecode, whatever PYTHONDONTWRITEBYTECODE says here.
    compileall.compile_dir(HERE.parent / "src", quiet=1)
    every = sorted(path.stem.removeprefix("time_") for path in HERE.glob("time_*.py"))
    for name in sys.argv[1:] or every:
        module = import_module(f"benchmarks.time_{name}")
        header = getattr(module, "HEADER", ("job", "sayso", "peer", "peer's time", "sayso is"))
        print(f"\n### {name}\n\n| {' | '.join(header)} |\n{'| --- ' * len(header)}|")
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["SAYSO_HOME"] = str(Path(scratch, "state"))
            for row in module.run(Path(scratch)):
                print(row, flush=True)


if __name__ == "__main__":
    main()
