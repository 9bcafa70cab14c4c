"""The workspace's own names settle what a word is."""

import pytest


@pytest.mark.parametrize(
    ("files", "request_", "cwd", "changes"),
    [
        (["todo.txt"], "todo 지워줘", "/", ["trash /todo.txt"]),
        (["~$예산안.xlsx"], "~$예산안.xlsx 지워줘", "/", ["trash /~$예산안.xlsx"]),
        (["Returned/"], "remove the empty folder Returned", "/", ["trash /Returned"]),
        (
            ["humidity_jan.log", "humidity_feb.log"],
            "delete the humidity logs",
            "/",
            ["trash /humidity_feb.log", "trash /humidity_jan.log"],
        ),
        (
            ["Invoices/inv_1.txt"],
            "copy the newest invoice to Archive",
            "/Invoices",
            ["copy /Invoices/inv_1.txt /Archive/inv_1.txt"],
        ),
        (
            ["1학년/", "2학년/"],
            "report.txt를 1학년과 2학년 폴더에 복사해줘",
            "/",
            ["copy /report.txt /1학년/report.txt", "copy /report.txt /2학년/report.txt"],
        ),
        (
            ["scan1.jpg", "scan2.jpg"],
            "rename scan1.jpg and scan2.jpg to front.jpg and back.jpg",
            "/",
            ["move /scan1.jpg /front.jpg", "move /scan2.jpg /back.jpg"],
        ),
        (["CVs/"], "can we call the CVs folder Applicants instead", "/", ["move /CVs /Applicants"]),
        (["New Folder/"], "get rid of the folder called New Folder", "/", ["trash /New Folder"]),
        (
            [],
            "Append .bak to the names of all log files here",
            "/",
            ["move /run.log /run.log.bak"],
        ),
        (["a.jpeg", "B.JPG"], "jpeg 확장자 jpg로 바꿔줘", "/", ["move /a.jpeg /a.jpg"]),
        (
            ["내역_1.xlsx", "~$내역_1.xlsx"],
            "내역 들어간 파일 전부 보관으로 옮겨줘",
            "/",
            ["move /내역_1.xlsx /Archive/내역_1.xlsx"],
        ),
        (
            ["Desk/photos.docx", "Desk/memo.docx"],
            "Delete the Word document called photos in Desk",
            "/",
            ["trash /Desk/photos.docx"],
        ),
        (
            ["요금표_v1.txt", "요금표_최종.txt"],
            "요금표 최종만 남기고 나머지 버전은 Archive로 이동",
            "/",
            ["move /요금표_v1.txt /Archive/요금표_v1.txt"],
        ),
        (
            ["소설_1장.txt", "소설_2장.txt", "home/보도_소설.txt"],
            "소설 1장 2장 파일 이름 끝에 _끝 붙여 주세요",
            "/",
            ["move /소설_1장.txt /소설_1장_끝.txt", "move /소설_2장.txt /소설_2장_끝.txt"],
        ),
        (
            ["재고.txt"],
            "재고 원본은 두고 사본만 Archive에 넣어줘",
            "/",
            ["copy /재고.txt /Archive/재고.txt"],
        ),
        ([], "여기 일지라는 폴더 하나 만들어줘", "/", ["mkdir /일지"]),
        ([], "make a folder named Yard Signs", "/", ["mkdir /Yard Signs"]),
    ],
)
def test_changes(office, planned, files, request_, cwd, changes):
    office.make(dict.fromkeys(files, ""))
    assert planned(request_, "--cwd", cwd) == changes


def test_a_letter_in_a_name_is_no_article(office, stops):
    office.make({"시안_A.png": "", "시안_B.png": ""})
    stops("시안 지워줘")


def test_a_singular_does_not_take_a_folder_in_translation(office, stops):
    stops("move the contract to Archive")


def test_the_last_two_of_a_series_go_by_their_names(office):
    office.make({"Reports/weekly_0311.txt": "b", "Reports/weekly_0318.txt": "c"}, age_days=5)
    office.make({"Reports/weekly_0304.txt": "a"})
    [step] = office.ask("compare the last two weekly reports").data["steps"]
    assert step["args"] == "Reports/weekly_0311.txt Reports/weekly_0318.txt"


def test_a_synonym_does_not_beat_the_word_itself(office):
    office.make({"연락처.txt": "", "총무/거래처_주소록.csv": ""})
    [change] = office.ask("주소록 Archive 폴더에 복사해줘").data["changes"]
    assert change["path"] == "/총무/거래처_주소록.csv"


def test_open_shows_a_file_where_there_is_no_desktop(office, monkeypatch):
    monkeypatch.setattr("sayso.system.has_desktop", lambda: False)
    assert office.ask("open report.txt").data["steps"][0]["output"] == "매출 증가"


@pytest.mark.parametrize(
    "request_", ["방금 지운 거 살려줘", "방금 지운 거 복구해줘", "undo that", "원래대로 해줘"]
)
def test_what_was_just_removed_comes_back(office, request_):
    before = office.tree()
    office.sayso("rm", "report.txt")
    office.ask(request_)
    assert office.tree() == before


def test_a_word_in_one_note_is_changed_where_it_is(office):
    before = office.tree()
    office.ask("in letter.txt change refund to reply")
    assert office.tree() == before | {"OneDrive/Desktop/letter.txt": "we owe a reply"}


@pytest.mark.parametrize(
    "request_",
    [
        "delete the budget spreadsheet",
        "report.txt를 %USERPROFILE%로 복사해줘",
        "Remove all the files that are in Downloads but not in Pictures",
    ],
)
def test_what_the_names_cannot_settle_stops_it(office, stops, request_):
    office.make({"budget_2025.xlsx": "", "budget_2026.xlsx": ""})
    stops(request_)


def test_a_size_on_the_line_between_1000_and_1024_is_asked_about(office, planned, stops):
    office.make({"Scans/big.png": "x" * 3000})
    assert planned("delete the files over 2 KB in Scans") == ["trash /Scans/big.png"]
    office.make({"Scans/edge.png": "x" * 2020})
    stops("delete the files over 2 KB in Scans")


@pytest.mark.parametrize(
    ("request_", "untouched"),
    [
        ("delete the plans", "planet.jpg"),
        ("replace cat with dog in n.txt, keep the original", "n.txt"),
        ("replace cat with dog in n.txt and save as o.txt", "n.txt"),
        ("we hired Becker instead of Tom, so delete his CV", "Becker CV.pdf"),
        ("move the invoices that mention cat to Archive", "n.txt"),
        ("lowercase all file extensions", "Becker CV.pdf"),
    ],
)
def test_what_was_not_meant_stays_as_it_is(office, request_, untouched):
    names = ("plan.txt", "planet.jpg", "n.txt", "Becker CV.pdf", "Miller CV.pdf")
    office.make(dict.fromkeys(names, "a cat")).ask(request_)
    assert office.tree().get(untouched) == "a cat"


@pytest.mark.parametrize(
    ("request_", "path", "text"),
    [
        ("report.txt 이름을 memo로 바꿔줘. 확장자는 유지", "memo.txt", "매출 증가"),
        ('append "see a dot pdf" to report.txt', "report.txt", "매출 증가\nsee a dot pdf"),
        ("change Ann to Bob in staff.txt", "staff.txt", "Bob and Anna"),
    ],
)
def test_words_are_written_as_they_were_said(office, request_, path, text):
    office.make({"staff.txt": "Ann and Anna"}).ask(request_)
    assert office.tree().get(path) == text
