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
