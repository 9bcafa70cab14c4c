"""Documents, sheets and pictures in the page."""

from playwright.sync_api import expect

from sayso.demo import expenses
from tests.web.samples import contract, photo


def test_a_match_opens_at_its_place_and_all_of_the_document_can_be_read(open_tab, workspace):
    workspace.make({"a.docx": contract(fillers=300)})
    tab = open_tab(locale="ko-KR")
    paper = tab.page.locator("#paper")
    tab.type("grep 위약금")
    tab.button("제2조 지급 › “늦으면 위약금을 낸다.”").click()
    expect(paper.locator(".target mark")).to_have_text("위약금")
    expect(paper.locator(".target")).to_be_in_viewport()
    tab.button("앞부분 보기").click()
    expect(paper).to_contain_text("채우는 글 100")
    tab.button("앞부분 보기").click()
    expect(paper.get_by_role("heading")).to_have_text(["제1조 목적", "제2조 지급"])
    expect(paper.get_by_text("채우는 글")).to_have_text([f"채우는 글 {n}" for n in range(300)])
    expect(paper.locator("b").filter(has_text="굵게")).to_have_text("<b>굵게</b>")
    expect(paper.locator("[colspan='2']")).to_have_text("품목")
    expect(paper.locator("canvas.painted")).to_have_count(1)
    tab.check_access()


def test_a_document_is_never_shown_as_markdown(tab, workspace):
    workspace.make({"a.docx": contract()})
    tab.type("cat a.docx")
    for shown in (tab.transcript, tab.page.locator("#paper")):
        expect(shown).to_contain_text("단가 * 수량은 <b>굵게</b>")
        expect(shown.get_by_role("cell").first).to_have_text("의자 책상", use_inner_text=True)
    tab.check_access()


def test_findings_are_marked_on_the_sheet(open_tab, workspace):
    workspace.make(expenses.files())
    tab = open_tab(locale="ko-KR", color_scheme="dark")
    tab.type("fieldcheck validate Expenses/경비내역.xlsx")
    expect(tab.page.locator("#paper [data-severity]")).to_have_count(7)
    expect(tab.page.locator(".current")).to_have_text("54900")
    tab.page.locator("#paper").get_by_text("2025-03-32").click()
    expect(tab.page.locator("#reader-message")).to_contain_text("기대 날짜")
    tab.button("다음 항목").click()
    expect(tab.page.locator(".current")).to_have_text("127")
    tab.check_access()


def test_a_finding_far_down_a_csv_file_opens_under_its_header(open_tab, workspace):
    rows = [f"EX-{number:04}," for number in range(900)]
    rules = "rules:\n  - {type: pattern, field: 번호, regex: 'EX-\\d{4}'}\n"
    table = "\n".join(["번호,담당자", *rows, "ex9,"]).encode("cp949")
    workspace.make({"a.csv": table, "rules.yaml": rules})
    tab = open_tab(locale="ko-KR")
    tab.type("fieldcheck validate a.csv")
    expect(tab.page.locator(".current")).to_have_text("ex9")
    expect(tab.page.locator("#paper")).to_contain_text("번호담당자")
    tab.says("EX-0000")
    expect(tab.transcript).not_to_contain_text("\\d")


def test_every_match_and_its_context_is_shown(tab, workspace):
    workspace.make({"a.txt": "\n".join(f"needle {n}\nbetween {n}" for n in range(8))})
    tab.type("grep needle")
    tab.says("3 more")
    expect(tab.transcript.locator("mark")).to_have_count(5)
    tab.type('grep "needle 3" -C 2')
    expect(tab.page.locator(".table").last.locator("td:last-child")).to_have_text(
        ["needle 2", "between 2", "needle 3", "between 3", "needle 4"]
    )


def test_pictures_have_thumbnails_in_the_tree_and_the_preview(open_tab, workspace):
    workspace.make({"a.png": photo("red"), "b.jpg": photo("blue", "JPEG"), "c.png": "not one"})
    tab = open_tab()
    expect(tab.page.locator("#tree .painted")).to_have_count(2)
    corner = "(canvas) => [...canvas.getContext('2d').getImageData(0, 0, 1, 1).data]"
    red, _, blue, _ = tab.row("a.png").locator("canvas").evaluate(corner)
    assert red > 200 > blue
    tab.row("b.jpg").press("Enter")
    expect(tab.page.get_by_role("img", name="b.jpg")).to_be_visible()
    tab.propose("rm . --kind images")
    expect(tab.box.locator(".painted")).to_have_count(2)
    expect(tab.page.locator(".trashed .painted")).to_have_count(2)
