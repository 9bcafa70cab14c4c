"""Damage sample files at random, and run every tool that reads them.

    python scripts/fuzz.py SAMPLES [SECONDS [SEED]]

A damaged file may be read, or refused with a cause. Anything else is printed, and the file is kept
in the temporary folder. SAMPLES is a folder of documents, tables, zips and rules files.
"""

import contextlib
import io
import json
import os
import re
import signal
import sys
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from sayso.frontends.cli.dispatch import dispatch

LARGEST_SAMPLE = 300_000
SECONDS_FOR_A_RUN = 60
ODD_VALUES = [
    b"", b"0", b"-1", b"1.5", b"65536", b"4294967296", b"9" * 30, b"1e999", b"nan", b"x", b"..",
    b"A0", b"ZZZZ9999999", b"Symbol", "²".encode(), "٣".encode(), "\uf06d한".encode(),
]  # fmt: skip
ODD_BYTES = [b"\0", b"\xff", b"\xff\xff\xff\x7f", b"\0\0\0\0", b'"', b"\n", b"{", b"}", b"\\", b"<"]
# An attribute's value, an element's text, a number, an empty element.
SPOTS = [rb'(?<==")[^"<]*(?=")', rb"(?<=>)[^<]+(?=<)", rb"-?\d+", rb"<[^<>]+/>"]


class TooSlow(BaseException):
    pass


def damaged_text(data: bytes, chance: Random) -> bytes:
    """Mostly still well-formed, so that the damage gets past the parser of the syntax."""
    spots = [found.span() for found in re.finditer(chance.choice(SPOTS), data)]
    chosen = chance.sample(spots, min(len(spots), chance.choice((1, 3, 10, 40))))
    for start, end in sorted(chosen, reverse=True):
        other = data[slice(*chance.choice(spots))]
        data = data[:start] + chance.choice([other, chance.choice(ODD_VALUES)]) + data[end:]
    return data


def damaged_bytes(data: bytes, chance: Random) -> bytes:
    """The length stays, but for a cut, as binary formats are full of offsets."""
    changed = bytearray(data)
    for _ in range(chance.choice((1, 4, 16, 64))):
        at, new = chance.randint(0, len(data)), chance.choice([*ODD_BYTES, chance.randbytes(1)])
        changed[at : at + len(new)] = new
    return bytes(changed[: chance.randint(0, len(data))] if chance.random() < 0.05 else changed)


def damaged(data: bytes, chance: Random) -> bytes:
    if not data.startswith(b"PK") or chance.random() < 0.1:
        is_text = b"\0" not in data and chance.random() < 0.6
        return (damaged_text if is_text else damaged_bytes)(data, chance)
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            part, luck = old.read(name), chance.random()
            if luck > 0.01:
                new.writestr(name, damaged_text(part, chance) if luck < 0.3 else part)
    return out.getvalue()


def lines_for(good: str, bad: str) -> Iterator[list[str]]:
    if bad.endswith(".zip"):
        yield ["unzip", bad, "--dry-run"]
    elif bad.endswith(".yaml"):
        yield ["fieldcheck", "check-rules", bad]
    else:
        yield ["doc2md", bad, "--dry-run"]
        yield ["grep", "e", bad]
        yield ["design-diff", good, bad]
        yield ["fieldcheck", "init", bad, "--dry-run"]
    yield ["office-replace", bad, "--from=the", "--to=a", "--from=μ", "--to=u", "--dry-run"]


def fault_of(words: list[str], codes: Counter[tuple[str, int]]) -> str:
    out = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    signal.alarm(SECONDS_FOR_A_RUN)
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(io.StringIO()):
            code = dispatch(["-f", "json", "--lang", "en", *words])
    except TooSlow:
        return "too slow"
    finally:
        signal.alarm(0)
    codes[words[0], code] += 1
    out.seek(0)
    findings = json.load(out)["findings"]
    faults = [f["message"] for f in findings if code > 2 or "Unexpected failure" in f["message"]]
    return faults[0] if faults else ""


def give_up(*_: object) -> None:
    raise TooSlow


def main(folder: str, seconds: str = "60", seed: str = "0") -> int:
    found = sorted(Path(folder).resolve().rglob("*.*"))
    samples = [path for path in found if path.is_file() and path.stat().st_size < LARGEST_SAMPLE]
    chance, end, faults = Random(seed), time.monotonic() + int(seconds), Counter[str]()
    scratch = Path(tempfile.mkdtemp(prefix="fuzz-"))
    (scratch / "files").mkdir()
    os.chdir(scratch / "files")
    os.environ["SAYSO_HOME"] = str(scratch / "state")
    signal.signal(signal.SIGALRM, give_up)
    tried, codes = 0, Counter[tuple[str, int]]()
    while time.monotonic() < end:
        sample, tried = chance.choice(samples), tried + 1
        good, bad = Path(f"good{sample.suffix}"), Path(f"{tried}{sample.suffix}")
        good.write_bytes(sample.read_bytes())
        bad.write_bytes(damaged(sample.read_bytes(), chance))
        known = len(faults)
        for words in lines_for(good.name, bad.name):
            if fault := fault_of(words, codes):
                faults[kind := re.sub(r"\d+", "", fault)[:80]] += 1
                if faults[kind] == 1:
                    print(f"{words[0]} {bad.resolve()} ({sample.name}): {fault}", flush=True)
        if len(faults) == known:
            bad.unlink()
    for (command, code), count in sorted(codes.items()):
        print(f"{count:7} {command} exited {code}")
    print(f"{tried} files, {faults.total()} faults of {len(faults)} kinds")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
