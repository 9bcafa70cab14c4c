import re

from sayso.commands.framework.speech import Draft, NotYet
from sayso.commands.framework.step import Step, make_step

_LABELLED = r"\D+ (\d.*)"


def finish(draft: Draft) -> list[Step]:
    """One note is edited where it is. Documents get changed copies."""
    values, chosen = draft.values, draft.chosen()
    if chosen and all(entry.name.lower().endswith(".pdf") for entry in chosen):
        raise NotYet("picture")
    old, new = draft.request.all("old"), str(values.get("to", ""))
    labelled = old and not old[0].is_quoted and re.fullmatch(_LABELLED, old[0].plain)
    if labelled and re.sub(r"\d+", "0", labelled[1]) == re.sub(r"\d+", "0", new):
        values["from"] = labelled[1]  # the word before a figure only says which figure
    is_a_note = len(chosen) == 1 and chosen[0].name.lower().endswith((".txt", ".md"))
    spares_it = re.search(
        r"원본|사본|복사|저장|새 파일|따로|origin|cop[yi]|save|new file", draft.request.text
    )
    if is_a_note and not spares_it and values.keys() == {"paths", "from", "to"}:
        path = draft.paths.label(chosen[0].path)
        return [make_step("write", path=path, body=values["to"], instead_of=values["from"])]
    return [draft.step("office-replace")]
