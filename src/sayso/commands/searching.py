"""Looking for text inside files."""

from sayso.commands.context import Context
from sayso.documents.text import decode
from sayso.workspace.entry import Entry
from sayso.workspace.names import folded


def with_text(
    entries: list[Entry], contains: list[str], lacks: list[str], context: Context
) -> list[Entry]:
    """The files that hold all of `contains` and none of `lacks`. An unreadable one is neither."""

    def fits(entry: Entry) -> bool:
        with open(context.view.source(entry), "rb") as file:
            decoded = decode(file.read())
        text = folded(decoded.text) if decoded else None
        return text is not None and (
            all(folded(word) in text for word in contains)
            and not any(folded(word) in text for word in lacks)
        )

    return [e for e in entries if e.kind == "file" and not e.is_in_cloud and fits(e)]
