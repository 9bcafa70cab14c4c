"""The sample workspace of `sayso demo`. Its companies and figures are made up."""

import os
import time
from pathlib import Path

from sayso.demo import expenses, month_end, office, specs


def build(root: Path) -> None:
    files = office.files() | expenses.files() | specs.files() | month_end.files()
    for name, contents in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "xb") as file:
            file.write(contents)
        changed = time.time() - office.AGES.get(name, 0) * 86_400
        os.utime(path, (changed, changed))
