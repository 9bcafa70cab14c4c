import re

from sayso.commands.framework.speech import Draft, NotYet
from sayso.commands.framework.step import Step, make_step


def finish(draft: Draft) -> list[Step]:
    """One note is edited where it is. Documents get changed copies."""
    values, chosen = draft.values, draft.chosen()
    if chosen and all(entry.name.lower().endswith(".pdf") for entry in chosen):
        raise NotYet("picture")
    is_a_note = len(chosen) == 1 and chosen[0].name.lower().endswith((".txt", ".md"))
    spares_it = re.search(
        r"원본|사본|복사|저장|새 파일|따로|origin|cop[yi]|save|new file", draft.request.text
    )
    if is_a_note and not spares_it and values.keys() == {"paths", "from", "to"}:
        path = draft.paths.label(chosen[0].path)
        return [make_step("write", path=path, body=values["to"], instead_of=values["from"])]
    return [draft.step("office-replace")]
