import base64
import zlib
from urllib.parse import quote
from xml.sax.saxutils import quoteattr

import pytest

from tests.doc2md.files import convert

MODEL = """<mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>
<mxCell id="lane" value="영업팀" style="swimlane" vertex="1" parent="1"/>
<object id="a" label="%일%&lt;br&gt;R&amp;amp;D" 일="접수" placeholders="1" tooltip="도움말">
  <mxCell style="html=1" vertex="1" parent="lane"/></object>
<mxCell id="b" value="&quot;승인&quot;?" style="rhombus" vertex="1" parent="1"/>
<mxCell id="e" edge="1" source="a" target="b" parent="1"/>
<mxCell id="l" value="요청" vertex="1" parent="e"/>
<mxCell id="h" value="초안" vertex="1" visible="0" parent="gone"/>
</root></mxGraphModel>"""
PACKED = base64.b64encode(zlib.compress(quote(MODEL).encode(), wbits=-15)).decode()
DOCTYPE = '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">'


def mxfile(page):
    return f'<mxfile><diagram name="흐름">{page}</diagram></mxfile>'


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.drawio", mxfile(MODEL)),
        ("a.drawio", mxfile(PACKED)),
        ("a.drawio.svg", f"{DOCTYPE}<svg content={quoteattr(mxfile(PACKED))}/>"),
    ],
    ids=["plain", "compressed", "svg"],
)
def test_shapes_and_connections_come_as_text_and_as_mermaid(workspace, name, data):
    assert convert(workspace, data, name=name)[0].splitlines() == [
        "## Page 1: 흐름",
        "",
        "- 영업팀",
        "  - 접수<br>R&D (tooltip: 도움말)",
        '- "승인"?',
        "- (hidden: 초안)",
        "",
        "| From |  | To | Label |",
        "| --- | --- | --- | --- |",
        '| 접수<br>R&D | → | "승인"? | 요청 |',
        "",
        "```mermaid",
        "flowchart TD",
        '  subgraph n1["영업팀"]',
        '    n2["접수<br>R#38;D"]',
        "  end",
        '  n3{"#34;승인#34;?"}',
        '  n4["초안"]',
        '  n2 -->|"요청"| n3',
        "```",
    ]


def test_hidden_shapes_can_be_left_out(workspace):
    text, ran = convert(workspace, mxfile(MODEL), "--skip-hidden", name="a.drawio")
    assert "초안" not in text
    assert ran.rules == ["loss.hidden"]


@pytest.mark.parametrize("data", [mxfile(MODEL)[:300], mxfile(PACKED[:200])], ids=["xml", "page"])
def test_half_a_file_is_an_error(workspace, data):
    ran = workspace.make({"a.drawio": data}).sayso("doc2md", "a.drawio")
    assert (ran.code, ran.rules) == (2, ["input.damaged"])


def test_a_wrapped_label_is_not_html(workspace):
    model = MODEL.replace('"영업팀" style="swimlane"', '"List&lt;T&gt;" style="whiteSpace=wrap"')
    assert "- List\\<T>\n" in convert(workspace, mxfile(model), name="a.drawio")[0]
