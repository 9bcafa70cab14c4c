import base64
from email.message import EmailMessage

import pytest

FONTS = r"{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset129 \'b8\'bc\'c0\'ba;}}"


def rtf(body):
    return r"{\rtf1\ansi\ansicpg1252\deff0" + FONTS + r"{\*\generator Riched20;}" + body + "}"


def shown(workspace, name, data, *options):
    return workspace.make({name: data}).sayso("cat", name, *options)


@pytest.mark.parametrize(
    ("body", "markdown"),
    [
        (r"\f1\'c0\'a7\'be\'e0" + "\r\n" + r"\'b1\'dd\f0  caf\'e9\par", "위약금 café"),
        (r"\u-14588?\u-14979?{\uc2\u-20984\'b1\'dd}!\u-10179?\u-8704?", "위약금!😀"),
        (r"Baker\rquote s \{pen\-alty\}\par Two", "Baker’s {penalty}\n\nTwo"),
        (r"{\b Now} {\strike 900} 800{\deleted  old}", "**Now** ~~900~~ 800"),
        (
            r'{\field{\*\fldinst HYPERLINK "https://a.example/"}{\fldrslt here}}',
            "[here](https://a.example/)",
        ),
        (
            r"\trowd\pard\intbl a\cell b\cell\row\trowd\intbl 1\cell 2\cell\row\pard end\par",
            "| a | b |\n| --- | --- |\n| 1 | 2 |\n\nend",
        ),
    ],
)
def test_rtf(workspace, body, markdown):
    assert shown(workspace, "a.rtf", rtf(body)).output == markdown


def rtf_row(layout, *cells):
    return rf"\trowd{layout}\pard\intbl " + "".join(rf"{cell}\cell " for cell in cells) + r"\row"


THIRDS = r"\cellx1000\cellx2000\cellx3000"


@pytest.mark.parametrize(
    ("row", "columns"),
    [
        (rtf_row(r"\cellx2010\cellx3000", "Total", "900"), {"Total": 1, "900": 3}),
        (rtf_row(r"\cellx1000\cellx3000", "Note", "900"), {"Note": 1, "900": 2}),
        (rtf_row(r"\trleft2000\cellx3000", "900"), {"900": 3}),
        (rtf_row(r"\cellx300\cellx600\cellx3000", "a", "b", "z"), {"a": 1, "b": 2, "z": 3}),
        (rtf_row(r"\cellx100\cellx200", "a", "b"), {"a": 1, "b": 2}),
        (rtf_row("", "a", "b"), {"a": 1, "b": 2}),
        (
            rtf_row(
                r"\cellx2000\cellx3000",
                r"in\nestcell{\*\nesttableprops\trowd\cellx10\cellx20\nestrow}",
                "900",
            ),
            {"in": 1, "900": 3},
        ),
    ],
)
def test_an_rtf_cell_is_in_the_column_where_it_is_drawn(workspace, row, columns):
    workspace.make({"a.rtf": rtf(rtf_row(THIRDS, "Item", "Count", "Won") + row)})
    matches = workspace.sayso("grep", "-E", f"^({'|'.join(columns)})").data["matches"]
    assert {match["text"].strip(): match["place"] for match in matches} == {
        text: f"table 1, row 2, column {column}" for text, column in columns.items()
    }


def test_merged_rtf_cells_read_as_those_of_a_web_page(workspace):
    rows = [
        rtf_row(r"\clvmgf\cellx1000\clmgf\cellx2000\clmrg\cellx3000", "Team", "Sales", ""),
        rtf_row(r"\clvmrg" + THIRDS, "", "May", "June"),
        rtf_row(THIRDS, "East", "1", "2"),
    ]
    page = (
        "<html><table><tr><td rowspan=2>Team<td colspan=2>Sales<tr><td>May<td>June"
        "<tr><td>East<td>1<td>2</table></html>"
    )
    markdown = shown(workspace, "a.rtf", rtf("".join(rows))).output
    assert markdown == shown(workspace, "b.xls", page).output


@pytest.mark.parametrize(
    "marks", [r"\deleted\revised", r"\revised\deleted", r"\deleted\v0", r"\deleted\v"]
)
def test_deleted_rtf_text_stays_deleted_whatever_else_it_is(workspace, marks):
    ran = shown(workspace, "a.rtf", rtf(f"kept{{{marks} secret}}"))
    assert (ran.output, ran.rules) == ("kept", ["loss.tracked_change"])


def test_a_floating_rtf_picture_is_not_lost(workspace):
    picture = r"{\sp{\sn pib}{\sv {\pict\pngblip 89504e47}}}"
    body = r"Seal{\shp{\*\shpinst{\sp{\sn fFlipH}{\sv 0}}" + picture + "}}"
    workspace.make({"a.rtf": rtf(body), "b.rtf": rtf(body.replace("4e47", "4e48"))})
    changes = workspace.sayso("design-diff", "a.rtf", "b.rtf").rules
    assert "picture_changed" in changes
    assert workspace.sayso("grep", "-E", "^.+$", "a.rtf").data["matches"][0]["text"] == "Seal"


def test_rtf_outside_the_body_and_under_another_name(workspace):
    body = r"{\header Top\par}Body{\*\footnote Note}{\shp{\*\shpinst{\sp{\sn x}}{\shptxt Box}}}"
    ran = workspace.make({"a.doc": rtf(body)}).sayso("grep", "-E", "^.+$")
    assert [(match["place"], match["text"]) for match in ran.data["matches"]] == [
        ("paragraph 1", "Body"), ("header", "Top"), ("footnote", "Note"), ("textbox", "Box"),
    ]  # fmt: skip


def test_rtf_that_is_cut_short_is_refused(workspace):
    assert shown(workspace, "a.rtf", rtf("some text")[:-3]).rules == ["input.damaged"]


@pytest.mark.parametrize("transfer", ["base64", "quoted-printable", "8bit"])
def test_mail(workspace, transfer):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "김민수 <kim@a.example>", "계약 건"
    mail.set_content("See the HTML.")
    mail.add_alternative("<p>위약<b>금</b> 안내</p>", subtype="html", cte=transfer)
    mail.add_attachment(b"PK", maintype="application", subtype="zip", filename="자료.zip")
    ran = shown(workspace, "a.eml", mail.as_bytes())
    assert all(text in ran.output for text in ("김민수", "Subject: 계약 건", "위약**금** 안내"))
    assert ran.rules == ["loss.embedded"]
    assert "자료.zip" in ran.findings[0]["message"]


def test_an_empty_web_page_does_not_hide_the_text_of_a_mail(workspace):
    mail = EmailMessage()
    mail.set_content("Pay by Friday.")
    mail.add_alternative("<html><body></body></html>", subtype="html")
    assert shown(workspace, "a.eml", mail.as_bytes()).output == "Pay by Friday."


def test_mail_from_an_older_korean_program(workspace):
    headers = "Subject: 견적서 송부\nContent-Type: text/plain; charset=ks_c_5601-1987\n"
    data = f"{headers}Content-Transfer-Encoding: base64\n\n".encode("cp949")
    ran = shown(workspace, "a.eml", data + base64.b64encode("똠양꿍 10인분".encode("cp949")))
    assert ran.output == "Subject: 견적서 송부\n\n똠양꿍 10인분"
