"""The DocInfo stream as the `Styles` that HWPX has in its header."""

from sayso.documents.hwp.records import Record, Tag
from sayso.documents.hwpx.styles import NUMBER_FORMATS, Head, Level, Styles, text_look
from sayso.documents.looks import Look

FORMAT_NAMES = dict(enumerate(NUMBER_FORMATS))
_HEAD_KINDS = ("", "OUTLINE", "NUMBER", "BULLET")
_HEAD_BYTES = 12  # of a level's or a bullet's settings, before its text


def read_styles(info: Record) -> Styles:
    def by_id(tag: Tag, first: int = 0) -> list[tuple[str, Record]]:
        records = (record for record in info.walk() if record.tag == tag)
        return [(str(key), record) for key, record in enumerate(records, first)]

    # The fonts for Hangul come first, and then those for Latin letters.
    hangul_fonts = sum(record.number(4, 4) for _, record in by_id(Tag.ID_MAPPINGS))
    latin_fonts = {key: record.string(1) for key, record in by_id(Tag.FACE_NAME, -hangul_fonts)}
    return Styles(
        looks={key: _look(record, latin_fonts) for key, record in by_id(Tag.CHAR_SHAPE)},
        heads={key: head for key, record in by_id(Tag.PARA_SHAPE) if (head := _head(record)).kind},
        numberings={key: _levels(record) for key, record in by_id(Tag.NUMBERING, 1)},
        bullets={key: chr(record.number(_HEAD_BYTES)) for key, record in by_id(Tag.BULLET, 1)},
        names={key: record.string(0) for key, record in by_id(Tag.STYLE)},
    )


def _look(shape: Record, latin_fonts: dict[str, str]) -> Look:
    """A font, a scale and an offset are given for each of seven scripts. Latin is the second."""
    offset = int.from_bytes(shape.data[36:37], signed=True)
    font = latin_fonts.get(str(shape.number(2)), "")
    look = text_look(font, shape.number(42, 4), shape.number(29, 1), offset)
    bits = shape.number(46, 4)
    look.bold, look.italic = bool(bits & 2), bool(bits & 1)
    # Shapes past the plain lines and waves are also set on text that is not struck out.
    look.struck = bool(bits >> 18 & 7) and bits >> 26 & 15 <= 12
    look.script = "sup" if bits >> 15 & 1 else "sub" if bits >> 16 & 1 else ""
    return look


def _head(shape: Record) -> Head:
    bits = shape.number(0, 4)
    level = max(bits >> 25 & 7, shape.number(54, 4))  # levels 8 to 10 came later, at the end
    return Head(_HEAD_KINDS[bits >> 23 & 3], str(shape.number(30)), level)


def _levels(numbering: Record) -> dict[int, Level]:
    """Seven levels, a start for all and a start for each; then three more, and their starts."""
    levels: list[Level] = []
    position = 0
    for count, gap in ((7, 2), (3, 0)):
        heads = []
        for _ in range(count):
            format = FORMAT_NAMES.get(numbering.number(position) >> 5 & 15, "")
            heads.append((numbering.string(position + _HEAD_BYTES), format))
            position = numbering.after_string(position + _HEAD_BYTES)
        position += gap
        for template, format in heads:
            levels.append(Level(template, format, numbering.number(position, 4) or 1))
            position += 4
    return dict(enumerate(levels))
