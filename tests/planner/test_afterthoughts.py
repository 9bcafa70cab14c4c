"""What is said beside or after the request narrows it, corrects it or stops it; it is not lost."""

import pytest


@pytest.mark.parametrize(
    ("request_", "changes"),
    [
        ("Delete the PDFs here. new.pdf stays.", ["middle.pdf", "old.pdf"]),
        ("pdf 다 지워줘. old.pdf는 놔두고", ["middle.pdf", "new.pdf"]),
        ("old.pdf 삭제. new는 놔두고", ["old.pdf"]),
        ("delete the pdfs except the newest one", ["middle.pdf", "old.pdf"]),
        ("pdf는 가장 최근 것만 남기고 지워줘", ["middle.pdf", "old.pdf"]),
        ("of the three pdfs here delete the oldest", ["old.pdf"]),
        ("find the pdfs here and delete those older than 60 days", ["old.pdf"]),
        ("pdf 지워줘. 아, 두 달 넘은 것만요", ["old.pdf"]),
    ],
)
def test_an_afterthought_narrows_a_removal(planned, request_, changes):
    expected = [f"trash /Downloads/{name}" for name in changes]
    assert planned(request_, "--cwd", "/Downloads") == expected


@pytest.mark.parametrize(
    "request_",
    [
        "Delete the PDFs here (the paid ones)",
        "Move all PDFs to Archive. The disputed ones stay.",
        "delete old.pdf as soon as the vessel docks",
        "Delete old.pdf. Wait for my go-ahead first, though.",
        "Remove old.pdf... nah, forget it",
        "My manager said delete old.pdf, do you think she meant it?",
        "From now on move any pdf that lands here to Archive",
        "delete both pdf files",
        "delete the only pdf here",
        "delete every other pdf",
        "delete the pdfs we never use",
        "Delete all files that were last modified 7 days ago",
        "old.pdf 보관으로 옮겨줘 (결재 나면)",
        "pdf 삭제해줘. 경비 처리된 것에 한해서.",
        "pdf 지워줘 (이미 올린 것)",
        "pdf 지워줘. 딱 하나 있을 거야",
        "old.pdf를 보관에 넣어줘. 원본은 지금 자리에 있어야 해",
        "create a backup of all the files in this folder",
        "pdf 일부를 보관으로 복사해줘",
    ],
)
def test_an_afterthought_that_cannot_be_honoured_stops_it(stops, request_):
    stops(request_, "--cwd", "/Downloads")


@pytest.mark.parametrize(
    ("request_", "changes"),
    [
        (
            "report.txt 보관으로 옮겨줘. 아 옮기지 말고 복사로.",
            ["copy /report.txt /Archive/report.txt"],
        ),
        ("report.txt 한 부 떠서 Archive로 옮겨 놔", ["copy /report.txt /Archive/report.txt"]),
        ("report.txt 지워줘. 아 아니다, run.log를 지워줘", ["trash /run.log"]),
    ],
)
def test_a_correction_is_not_a_second_step(planned, request_, changes):
    assert planned(request_) == changes
