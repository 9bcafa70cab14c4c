from sayso.commands.common.making_speech import endings_of, format_of, pages_of
from sayso.commands.common.table_files import is_table_file
from sayso.commands.framework.speech import Draft, NotYet
from sayso.commands.framework.step import Step


def finish(draft: Draft) -> list[Step]:
    values = draft.values
    values["to"] = format_of(draft, "pdf", "png", "jpg", "csv", "xlsx", "txt")
    has_tables = any(is_table_file(f"a{ending}") for ending in endings_of(draft))
    if values["to"] in ("csv", "xlsx") and not has_tables:
        raise NotYet("convert")
    values |= {"pages": pages} if (pages := pages_of(draft)) else {}
    values |= {"dpi": int(values["dpi"])} if "dpi" in values else {}
    return [draft.step("convert")]
