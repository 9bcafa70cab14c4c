"""Small documents, and a way to run office-replace on one of them."""

import io

import docx
import xlsxwriter

from tests.support import zipped

OLD, NEW = "한빛전자", "새롬물산"
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def run(text, looks=""):
    return f'<w:r><w:rPr>{looks}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word(*paragraphs, parts=None):
    """Each paragraph is a text, or the XML inside it."""
    body = "".join(f"<w:p>{text if text[0] == '<' else run(text)}</w:p>" for text in paragraphs)
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
    main = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    return zipped(
        {
            "[Content_Types].xml": (
                '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
                f'<Override PartName="/word/document.xml" ContentType="{main}"/></Types>'
            ),
            "_rels/.rels": relationships(f'Type="{kind}" Target="word/document.xml"'),
            "word/document.xml": f"<w:document {W}><w:body>{body}</w:body></w:document>",
            **(parts or {}),
        }
    )


def relationships(attributes):
    space = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{space}"><Relationship Id="r1" {attributes}/></Relationships>'


def excel(fill, **options):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, options) as book:
        fill(book)
    return file.getvalue()


def paragraphs(data):
    return [paragraph.text for paragraph in docx.Document(io.BytesIO(data)).paragraphs]


def replace(workspace, name, data, *options, old=OLD, new=NEW):
    """The run, and the copy's bytes if one was made."""
    workspace.make({name: data})
    rule = () if "--rules" in options else (f"--from={old}", f"--to={new}")
    ran = workspace.sayso("office-replace", name, "-o", "out", *rule, *options)
    copy = workspace.root / "out" / name
    return ran, copy.read_bytes() if copy.exists() else None


def leftovers(ran):
    """The place and the kind of each."""
    found = [finding for finding in ran.findings if finding["rule_id"] == "replace.leftover"]
    return [(finding["location"].partition(": ")[2], finding["field"]) for finding in found]
