"""The text that 한글's small controls keep in attributes and parameters."""

import re
from collections.abc import Callable

from sayso.documents.hwpx.styles import shown_number
from sayso.documents.package import Element, integer

# What 한글 fills in by itself: "사각형입니다.", then a picture's file name, size and camera.
_STOCK_DESCRIPTION = re.compile(
    r"\A(?:문단띠로 )?"
    r"(?:그림|사각형|타원|호|선|다각형|곡선|수식|표|차트|글맵시|묶음 개체|개체 연결선|OLE 개체)"
    r"입니다\.\s*(?:원본 그림의 이름:.*)?",
    re.DOTALL,
)


def description(shape: Element) -> str:
    return _STOCK_DESCRIPTION.sub("", shape.findtext("{*}shapeComment", "")).strip()


def parameter(field: Element, name: str) -> str:
    return field.findtext(f"{{*}}parameters/*[@name='{name}']", "")


def link_address(field: Element) -> str:
    """The command is `address;kind;...`, with backslashes. `?name` is a place in the document."""
    if field.get("type") != "HYPERLINK":
        return ""
    escaped = re.split(r"(?<!\\);", parameter(field, "Command"))[0]
    address = re.sub(r"\\(.)", r"\1", escaped) or parameter(field, "Path")
    return "" if address.startswith("?") else address


def _automatic_number(control: Element) -> str:
    """That of a table, figure or equation. Pages have none here, and a note has its mark."""
    if control.get("numType") not in ("TABLE", "PICTURE", "EQUATION"):
        return ""
    format = next((dict(child.items()) for child in control), {})
    number = shown_number(integer(control.get("num")), format.get("type", ""))
    return format.get("prefixChar", "") + number + format.get("suffixChar", "")


def _tick_box(control: Element) -> str:
    return f"{'☑' if control.get('value') == 'CHECKED' else '☐'} {control.get('caption', '')} "


def _choice(control: Element) -> str:
    items = (
        item.get("displayText") or item.get("value", "") for item in control.iter("{*}listItem")
    )
    return control.get("selectedValue") or " / ".join(items)


def _ruby(control: Element) -> str:
    return f"{control.findtext('{*}mainText', '')}({control.findtext('{*}subText', '')})"


INLINE_TEXT: dict[str, Callable[[Element], str]] = {
    "tab": lambda _: "\t",
    "lineBreak": lambda _: "\n",
    "nbSpace": lambda _: " ",
    "fwSpace": lambda _: " ",
    "hyphen": lambda _: "-",
    "autoNum": _automatic_number,
    "compose": lambda control: control.get("composeText") or control.text or "",
    "dutmal": _ruby,
    "checkBtn": _tick_box,
    "radioBtn": _tick_box,
    "btn": lambda control: control.get("caption", ""),
    "comboBox": _choice,
    "listBox": _choice,
}
