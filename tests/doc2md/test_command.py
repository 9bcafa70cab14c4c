import unicodedata

import docx as python_docx
import pytest
import yaml

from tests.doc2md.files import PNG, convert, docx, paragraph, picture
from tests.support import process, saved


def saying(text):
    return docx(paragraph(text))


def outputs(workspace):
    return {name: text for name, text in workspace.tree().items() if name.endswith(".md")}


def test_report_and_undo(workspace):
    before = workspace.make(
        {"보고서 (1).docx": docx(paragraph(picture("image")), image=PNG)}
    ).tree()
    ran = workspace.sayso("doc2md", "보고서 (1).docx", "-d", "out")
    assert ran.data["files"] == [
        {"source": "보고서 (1).docx", "output": "out/보고서 (1).md"}
        | {"format": "docx", "pictures": 1, "losses": 0}
    ]
    assert outputs(workspace) == {"out/보고서 (1).md": "![](보고서%20%281%29.assets/image1.png)\n"}
    assert workspace.sayso("undo").code == 0
    assert workspace.tree() == before


def test_dry_run_reports_the_same_and_writes_nothing(workspace):
    before = workspace.make({"a.docx": saying("글")}).tree()
    planned = workspace.sayso("doc2md", "a.docx", "--dry-run")
    assert workspace.tree() == before
    assert planned.data["changes"] == workspace.sayso("doc2md", "a.docx").data["changes"]
    assert outputs(workspace) == {"a.md": "글\n"}


def test_folders_are_mirrored_and_other_files_are_named(workspace):
    files = {"in/a.docx": saying("위"), "in/sub/a.docx": saying("아래")}
    workspace.make(files | {"in/~$a.docx": "lock", "in/b.odt": b"\0"})
    ran = workspace.sayso("doc2md", "in", "-r", "-d", "out", "--strict")
    assert outputs(workspace) == {"out/a.md": "위\n", "out/sub/a.md": "아래\n"}
    assert (ran.code, ran.rules) == (0, ["input.skipped"])
    assert "in/b.odt" in ran.findings[0]["message"]


def test_in_a_folder_a_diagram_is_told_from_other_xml(workspace):
    diagram = '<mxGraphModel><root><mxCell id="1" value="시작" vertex="1"/></root></mxGraphModel>'
    workspace.make({"flow.xml": diagram, "pom.xml": "<project/>"}).sayso("doc2md", ".")
    assert list(outputs(workspace)) == ["flow.md"]
    assert "시작" in outputs(workspace)["flow.md"]


@pytest.mark.parametrize("together", [True, False])
def test_sources_with_one_stem_never_overwrite_each_other(workspace, together):
    names = ["2023/a.docx", "2024/a.docx", "2025/a.docx"]
    workspace.make({name: saying(name[:4]) for name in names})
    for _ in range(2):
        for batch in [names] if together else [[name] for name in names]:
            assert workspace.sayso("doc2md", *batch, "-d", "out").code == 0
    expected = {"out/a.md": "2023\n", "out/a.docx.md": "2024\n", "out/a.docx (2).md": "2025\n"}
    assert outputs(workspace) == expected


def test_stems_that_differ_in_case_or_spelling_only(workspace):
    names = ["1/Ab가.docx", "2/aB가.docx", unicodedata.normalize("NFD", "3/Ab가.docx")]
    ran = workspace.make(dict.fromkeys(names, saying("글"))).sayso("doc2md", *names, "-d", "out")
    assert len({file["output"].lower() for file in ran.data["files"]}) == 3
    assert ran.rules == ["output.renamed"] * 2


def test_only_an_unedited_output_is_replaced(workspace):
    convert(workspace, docx(paragraph(picture("image")), image=PNG))
    assert convert(workspace, saying("새 판"))[0] == "새 판\n"
    assert "out/a.assets/image1.png" not in workspace.tree()
    ran = workspace.make({"out/a.md": "내가 고친 글"}).sayso("doc2md", "a.docx", "-d", "out")
    assert (ran.code, ran.rules) == (2, ["path.exists"])
    assert outputs(workspace) == {"out/a.md": "내가 고친 글"}


def test_one_bad_file_is_a_finding_and_the_rest_convert(workspace):
    body = paragraph("긴 문서의 한 문단") * 2_000  # enough work for the batch to start its pool
    files = {f"{number:02}.docx": docx(paragraph(str(number)) + body) for number in range(12)}
    workspace.make(files | {"10.docx": files["10.docx"][:300]})
    ran = process("doc2md", ".", "-d", "out", "-f", "json", "--lang", "ko")
    assert (ran.code, ran.report["meta"]) == (1, {"converted": 11, "failed": 1})
    assert [(f["location"], f["message"]) for f in ran.findings] == [
        ("10.docx", "파일이 손상되었거나 중간에 잘렸습니다.")
    ]
    firsts = [text.split()[0] for text in outputs(workspace).values()]
    assert firsts == [str(number) for number in range(12) if number != 10]


def test_when_nothing_converts_the_exit_code_says_whose_fault_it_is(workspace):
    ran = workspace.make({"a.docx": b"", "b.pdf": b""}).sayso("doc2md", ".")
    assert (ran.code, ran.rules) == (1, ["input.empty"] * 2)
    workspace.make(
        {"c.docx": saying("글"), "d.docx": saying("글"), "c.md": "내 글", "d.md": "내 글"}
    )
    assert workspace.sayso("doc2md", "c.docx", "d.docx").code == 2


def test_front_matter_is_yaml_and_the_bytes_never_vary(workspace):
    document = python_docx.Document()
    document.core_properties.title = '제목: "인용"\n---'
    document.add_paragraph("본문")
    text, _ = convert(workspace, saved(document), "--front-matter", "--lang", "ko")
    facts = next(yaml.safe_load_all(text))
    assert (facts["source"], facts["title"]) == ("a.docx", '제목: "인용"\n---')
    assert convert(workspace, saved(document), "--front-matter", "--lang", "en")[0] == text


def test_a_picture_cannot_choose_a_dangerous_name(workspace):
    file = docx(paragraph(picture("blip")), blip=b"<svg/>")
    assert convert(workspace, file)[0] == "![](a.assets/image1.bin)\n"


def test_findings_are_capped_with_true_totals(workspace):
    lost = paragraph('<w:r><w:object><o:OLEObject ProgID="X"/></w:object></w:r>')
    _, ran = convert(workspace, docx(lost * 5), "--max-findings", "2")
    assert (len(ran.findings), ran.report["summary"]["warning"]) == (2, 5)


@pytest.mark.parametrize(
    "words", [(), ("nothing.docx",), ("pictures",), ("a.docx", "-d", "pictures/a.png")]
)
def test_a_wrong_premise_exits_2_with_a_way_out(workspace, words):
    before = workspace.make({"a.docx": saying("글"), "pictures/a.png": PNG}).tree()
    ran = workspace.sayso("doc2md", *words)
    assert (ran.code, workspace.tree()) == (2, before)
    assert ran.findings[0]["suggestion"]
