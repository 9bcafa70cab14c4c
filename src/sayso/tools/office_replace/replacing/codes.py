"""Word's field codes and link addresses, which the `formula` target covers."""

import re
from functools import partial
from urllib.parse import quote

from sayso.documents.package import Element, name_of
from sayso.tools.office_replace.replacing.editor import Editor
from sayso.tools.office_replace.replacing.markup import Locate


def edit_codes(root: Element, editor: Editor, locate: Locate) -> None:
    for element in root.iter("{*}instrText", "{*}Relationship"):
        where = partial(locate, element)
        if name_of(element) == "instrText":
            # Outside quotes are the field's keyword and the names of bookmarks.
            pieces = (element.text or "").split('"')
            for number in range(1, len(pieces), 2):
                if not pieces[number - 1].rstrip().endswith("\\l"):
                    pieces[number] = editor.text(pieces[number], where, "formula", _in_quotes)
            element.text = '"'.join(pieces)
        elif element.get("Type", "").endswith("/hyperlink"):
            address = element.get("Target", "")
            if not address.startswith("#"):
                element.set("Target", editor.text(address, where, "formula", _in_address))


def _in_quotes(text: str) -> str:
    return text.replace('"', '\\"')


def _in_address(text: str) -> str:
    return re.sub(r'[\s"<>\\^`{|}]', lambda found: quote(found[0]), text)
