"""Searching and comparing a document that is under review."""

import docx

from tests.design_diff.versions import diff
from tests.office_replace.files import run, word
from tests.support import saved

DELETED = '<w:del w:id="1" w:author="a"><w:r><w:delText>48,000</w:delText></w:r></w:del>'


def test_a_tracked_deletion_is_searched_and_marked(workspace):
    workspace.make({"a.docx": word(run("The fee is ") + DELETED + run("52,000"))})
    for _ in range(2):  # the second time, with the index
        ran = workspace.sayso("grep", "48,000")
        assert [one["place"] for one in ran.data["matches"]] == ["paragraph 1 (deleted)"]
        assert not ran.rules
    assert workspace.sayso("grep", "fee").data["total"] == 1
    assert workspace.sayso("find", "--lacks", "indemn").data["total"] == 1
    for option in ("--lacks", "--contains"):
        ran = workspace.sayso("find", option, "48,000")
        assert not ran.data.get("total") and "search.skipped" in ran.rules


def test_a_comment_is_told_from_the_text(workspace):
    document = docx.Document()
    paragraph = document.add_paragraph("The fee is due in May.")
    old = saved(document)
    document.add_comment(paragraph.runs, "Too early", author="Kim")
    [added] = diff(workspace, old, saved(document), ending="docx").findings
    assert added["message"] == 'Added: "Too early" (a comment)'
