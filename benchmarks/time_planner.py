"""The built-in planner: a cold request, and a warm one among 100,000 files."""

import os
import random
import statistics
import sys
import time
from functools import partial

from benchmarks.harness import BIN, Row, Timing, seconds, timed
from sayso import Session, demo
from sayso.planning.builtin import tagger

LOAD_ONLY = "from sayso.planning.builtin import tagger; tagger.load()"
WORDS = "회의록 견적 매출 일정 사진 agenda invoice draft scan notes 발주 정산 summary plan".split()
REQUESTS = [
    "리포트 파일 내용 보여줘",
    "다운로드에 있는 한 달 넘은 PDF를 보관 폴더로 옮겨줘",
    "copy the printer manual to my desktop",
    "휴가신청서 바탕화면에 복사해줘",
    "make a folder called Receipts and move the invoices in Downloads there",
    "delete todo.txt",
    "open the quarterly forcast",
]


def median_of(call):
    return Timing(statistics.median(seconds(partial(call, request)) for request in REQUESTS * 3))


def run(scratch):
    root = scratch / "workspace"
    demo.build(root)
    loading = timed([sys.executable, "-c", LOAD_ONLY], runs=9)
    cold = timed([BIN / "sayso", "ask", REQUESTS[1], "--dry-run"], runs=9, cwd=root)
    yield Row("a cold `sayso ask`", cold, "loading the model", loading)

    chance, long_ago = random.Random(1), time.time() - 60
    for number in range(1_000):
        folder = root / "Shared" / f"team{number % 40}" / f"{chance.choice(WORDS)}{number}"
        folder.mkdir(parents=True)
        for file in range(100):
            (folder / f"{'_'.join(chance.sample(WORDS, 2))}_{file}.txt").touch()
        os.utime(folder, (long_ago, long_ago))
    session = Session(root)
    for request in REQUESTS:
        session.plan(request)
    warm, bare = median_of(session.plan), median_of(tagger.scores)
    yield Row("a warm request, 100,000 files", warm, "tokenizer and model alone", bare)
