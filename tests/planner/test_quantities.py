from datetime import date

import pytest

from sayso.planning.builtin.quantities import age_in, period_in, size_in
from sayso.planning.builtin.sounds import sound_alike
from training import markup


@pytest.mark.parametrize(
    ("words", "age"),
    [
        ("한 달 넘은", "1mo"),
        ("일주일 이내", "1w"),
        ("받은 지 반년 지난", "0.5y"),
        ("보름 넘은", "15d"),
        ("older than two weeks", "2w"),
        ("in the past month", "1mo"),
        ("in the last 7*24 hours", "168h"),
        ("2024년 이전", None),
        ("1년 6개월 넘은", None),
        ("a year and a half old", None),
    ],
)
def test_ages(words, age):
    assert age_in(words) == age


@pytest.mark.parametrize(
    ("words", "size"),
    [
        ("10메가 넘는", "10MB"),
        ("over 1.5 gigs", "1.5GB"),
        ("greater than 100M", "100MB"),
        ("over 10", None),
    ],
)
def test_sizes(words, size):
    assert size_in(words) == size


@pytest.mark.parametrize(
    ("words", "start", "end"),
    [
        ("지난달에 받은", "2026-12-01", "2027-01-01"),
        ("작년 3월", "2026-03-01", "2026-04-01"),
        ("from March", "2026-03-01", "2026-04-01"),
        ("last week", "2027-01-04", "2027-01-11"),
        ("2024년에 찍은", "2024-01-01", "2025-01-01"),
        ("on Monday", "2027-01-11", "2027-01-12"),
        ("작년 3분기", "2026-07-01", "2026-10-01"),
        ("2025년 하반기", "2025-07-01", "2026-01-01"),
        ("2025.3.4", "2025-03-04", "2025-03-05"),
    ],
)
def test_periods(words, start, end):
    assert [str(day) for day in period_in(words, date(2027, 1, 13))] == [start, end]


@pytest.mark.parametrize("words", ["어제 오후에", "on 03/04/05", "last Monday", "10월 11월"])
def test_a_period_that_cannot_be_honoured_is_not_widened(words):
    assert period_in(words, date(2027, 1, 13)) is None


@pytest.mark.parametrize(
    ("korean", "english", "alike"),
    [
        ("리포트", "report", True),
        ("블루버드", "bluebird", True),
        ("제주", "jeju", True),
        ("온보딩", "onboarding", True),
        ("보고서", "budget", False),
        ("메모", "demo", False),
    ],
)
def test_sounds(korean, english, alike):
    assert sound_alike(korean, english) == alike


def test_the_training_sentences_parse():
    assert len([markup.parse(line) for line in markup.all_lines()]) >= 6_000
