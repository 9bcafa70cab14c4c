"""WordprocessingML keeps settings in the attributes of empty elements."""

from sayso.documents.package import Element, name_of

_OFF = ("0", "false", "off")


def attribute(element: Element | None, name: str = "val", default: str = "") -> str:
    """An attribute in the element's own namespace, as all of Word's are."""
    if element is None:
        return default
    space, brace, _ = str(element.tag).rpartition("}")
    return element.get(space + brace + name, default)


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in _OFF


def settings(element: Element | None) -> dict[str, Element]:
    """The children of an element such as `w:pPr`, by name."""
    return {} if element is None else {name_of(child): child for child in element[:]}


def child(element: Element, name: str) -> Element | None:
    return next(element.iterchildren("{*}" + name), None)
