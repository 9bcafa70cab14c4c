"""design-diff against datacompy and daff, on two versions of a table of orders."""

import csv
import json
import random
import subprocess

from benchmarks.harness import BIN, PEERS, Row, timed

COLUMNS = (
    "주문번호", "고객ID", "고객명", "전화번호", "우편번호", "수량",
    "단가", "금액", "주문일", "배송일", "상태", "취소사유",
)  # fmt: skip
DATACOMPY = """
import datacompy, {library}
old, new = ({library}.read_csv(name, {as_text}) for name in ("old.csv", "new.csv"))
print(datacompy.{kind}Compare(old, new, join_columns="주문번호").report())
"""


def _order(rng, number):
    count, price, day = rng.randint(1, 99), rng.randint(10, 2000) * 100, rng.randint(1, 20)
    month, state = rng.randint(1, 12), rng.choice(["접수", "배송중", "완료", "완료", "취소"])
    return [
        f"ORD-{number:08}", f"C{rng.randrange(20_000):05}",
        "".join(rng.choices("김이박민서준지현", k=3)),
        f"010-{rng.randrange(10_000):04}-{rng.randrange(10_000):04}", f"{rng.randrange(64_000):05}",
        count, price, count * price, f"2024-{month:02}-{day:02}", f"2024-{month:02}-{day + 3:02}",
        state, "주소 오류, 재주문 예정" * (state == "취소"),
    ]  # fmt: skip


def _write_versions(folder, size, *, keyed=True):
    """A column is renamed, one is added, and 1% of the rows are edited. Returns how many edits."""
    rng = random.Random(size)
    stock = [_order(rng, number)[1:] for number in range(min(size, 50_000))]
    places = rng.sample(range(0, size, 4), size // 100)
    edits = {at: ("change", "change", "remove", "add")[n % 4] for n, at in enumerate(places)}
    folder.mkdir()
    with (
        open(folder / "old.csv", "w", encoding="utf-8", newline="") as old_file,
        open(folder / "new.csv", "w", encoding="utf-8", newline="") as new_file,
    ):
        old, new, first = csv.writer(old_file), csv.writer(new_file), 0 if keyed else 1
        old.writerow(COLUMNS[first:])
        new.writerow([*(name.replace("전화번호", "연락처") for name in COLUMNS[first:]), "채널"])
        for at in range(size):
            row, edit = [f"ORD-{at:08}", *rng.choice(stock)], edits.get(at)
            old.writerow(row[first:])
            row[6] += edit == "change"
            rows = {"remove": [], "add": [row, _order(rng, size + at)]}.get(edit, [row])
            new.writerows([*cells[first:], rng.choice("웹앱")] for cells in rows)
    return len(edits) + 2


def _ours(folder, planted, runs):
    command = [BIN / "design-diff", "old.csv", "new.csv", "-f", "json"]
    report = json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)
    if report["data"]["differences"] != planted:
        raise RuntimeError(f"{planted} edits were planted, and it found {report['data']['counts']}")
    return timed(command, runs=runs, cwd=folder)


def _datacompy(folder, library, runs):
    as_text = {"polars": "infer_schema=False", "pandas": "dtype=str"}[library]
    script = DATACOMPY.format(library=library, as_text=as_text, kind=library.title())
    return timed([PEERS / "python", "-c", script], runs=runs, cwd=folder)


def run(scratch):
    small, large, huge, keyless = (scratch / name for name in ("small", "large", "huge", "keyless"))
    ours = _ours(small, _write_versions(small, 400), 5)
    yield Row("design-diff, 400 rows", ours, "datacompy (polars)", _datacompy(small, "polars", 3))

    job, ours = "design-diff, 100,000 rows", _ours(large, _write_versions(large, 100_000), 5)
    for library in ("polars", "pandas"):
        yield Row(job, ours, f"datacompy ({library})", _datacompy(large, library, 5))
    daff = [PEERS / "daff", "diff", "--id", "주문번호", "old.csv", "new.csv"]
    yield Row(job, ours, "daff", timed(daff, runs=1, cwd=large))

    planted = _write_versions(keyless, 100_000, keyed=False)
    yield Row("design-diff, 100,000 repeating rows with no key", _ours(keyless, planted, 3))

    ours = _ours(huge, _write_versions(huge, 1_000_000), 1)
    yield Row(
        "design-diff, 1,000,000 rows", ours, "datacompy (polars)", _datacompy(huge, "polars", 1)
    )
