"""Jobs that make files, and the words around them that must not become another job."""

import pytest

from sayso import Session
from sayso.contract.language import speaking

TABLE = "Name,Phone,Status\nKim,010-1234-5678,Open\n"


def lines(office, *said):
    session = Session(office.root)
    *_, plan = (session.ask(line) for line in said)
    return [step.line for step in plan.steps]


@pytest.mark.parametrize("line", ["move report.txt to Out", "report.txt Out으로 옮겨줘"])
@pytest.mark.parametrize("exists", [True, False])
def test_a_destination_called_out_is_a_folder(office, line, exists):
    office.make({"Out/": ""} if exists else {})
    assert lines(office, line) == ["mv report.txt Out/"]


def test_a_file_said_to_be_masked_already_is_copied(office):
    line = "copy the already masked report.txt to Archive"
    assert lines(office, line) == ["cp report.txt Archive/"]
    office.make({"report_masked.txt": "***"})
    assert lines(office, line) == ["cp report_masked.txt Archive/"]


def test_a_copy_that_is_to_be_masked_never_lands_unmasked(office):
    office.make({"staff.csv": TABLE})
    office.ask("I want a copy of staff.csv in Archive with the phone numbers blanked out")
    copies = [text for path, text in office.tree().items() if path.startswith("Archive/s")]
    assert copies and not any("1234-5678" in str(text) for text in copies)


def test_text_in_a_pdf_cannot_be_replaced_yet(office):
    plan = Session(office.root).ask("replace old with new inside Downloads/old.pdf")
    assert plan.error.rule_id == "request.other"


@pytest.mark.parametrize("verb", ["copy report.txt to", "list"])
def test_a_folder_on_a_drive_is_looked_for_there(office, verb):
    plan = Session(office.root).ask(f"{verb} the backup folder on the Q drive")
    assert "Q:\\backup" in plan.error.message


def test_a_saved_inventory_is_headed_in_the_users_language(office):
    with speaking("ko"):
        Session(office.root).ask("inventory 계약 --columns name,size -o 목록.csv", yes=True)
    heading = (office.root / "목록.csv").read_text(encoding="utf-8-sig").splitlines()[0]
    assert "name" not in heading and "size" not in heading


@pytest.mark.parametrize("line", ["Downloads is awful, do something", "Downloads 좀 어떻게 해봐"])
def test_a_complaint_alone_tidies_nothing(stops, line):
    stops(line)
