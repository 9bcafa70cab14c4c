import re
from itertools import pairwise

from msgspec import structs

from sayso.commands.common.making_speech import TABLES, format_of
from sayso.commands.facts.speech import is_a_template, template_of
from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.speech import Doubt, Draft, Finder, speeches
from sayso.commands.framework.step import Step

_DOCUMENTS = speeches()["fill"].of_kind
_NAMING = r"(?i)use the|(?:use )?(?:the )?(.+?) (?:as|for) (?:the |their )?(?:file ?)?names?\W*"
_A_FORM = re.compile(r"(?i)양식|서식|\bforms?\b|template")


def prepare(request: Request, finder: Finder) -> Request:
    """What the named files are says which is the form and which the table.

    Other words, that are no file's whole name, are about the rows, or say what is made.
    """
    for field, value in pairwise(request.phrases):
        if field.role == "text" and field.text.endswith(("은", "는")) and value.role == "with":
            given = Phrase("text", f"{field.text[:-1]}={value.plain}")
            request = request.swapped(field, given).swapped(value, None)
    forms = [name for name in request.all("new") if name.plain.lower().endswith(_DOCUMENTS)]
    named = sorted([*request.all("file", "with", "part"), *forms], key=lambda name: -len(name.text))

    def fitting(kinds: tuple[str, ...]) -> list[Phrase]:
        found = [n for n in named if any(p.lower().endswith(kinds) for p in paths[n])]
        return sorted(found, key=lambda name: name not in whole)

    kinds = (*_DOCUMENTS, *TABLES)
    paths = {n: n.paths or finder.called(n.plain, kinds) for n in named}
    whole = [name for name in named if name.paths or finder.called(name.plain, kinds, whole=True)]
    sheets = fitting(TABLES)
    by_role = sorted(sheets, key=lambda n: (not _A_FORM.search(paths[n][0]), n.role != "file"))
    form = next(iter(fitting(_DOCUMENTS) or (by_role if sheets[1:] else [])), None)
    table = next((name for name in sheets if name != form), None)
    if not (form and table):
        return request

    def read(phrase: Phrase) -> Phrase | None:
        if phrase == form:
            one = tuple(paths[form]) if len(paths[form]) == 1 else ()
            return structs.replace(form, role="file", paths=one)
        if phrase == table:
            return table.as_role("with")
        if phrase.role == "why" and (naming := re.fullmatch(_NAMING, phrase.text)):
            return Phrase("fact", naming[1]) if naming[1] else None
        if phrase not in named or phrase in whole:
            return phrase
        words = phrase.plain.lower()
        if len(words) < 2 or _A_FORM.fullmatch(words) or words in paths[form][0].lower():
            return None
        return phrase.as_role("" if phrase.plain.isascii() and phrase.plain.islower() else "if")

    return request.mapped(read)


def finish(draft: Draft) -> list[Step]:
    from sayso.commands.tables.row_speech import read_rows
    from sayso.commands.tables.speech import Columns

    values, facts = draft.values, draft.request.all("fact")
    values |= {"pdf": True} if format_of(draft, "pdf") else {}
    columns = Columns(draft, {"paths": [values["table"]]})
    named = [p if is_a_template(p.plain) else p.saying(columns.named(p.plain)) for p in facts]
    values |= {"to": template_of(named, are_labels=False)} if named else {}
    given = [phrase.text for phrase in draft.request.all("text")]
    draft.doubts += [Doubt("unsupported", words) for words in given if "=" not in words]
    values |= {"set": fields} if (fields := [words for words in given if "=" in words]) else {}
    draft.request = draft.request.without("fact")
    read_rows(draft, columns, [values["form"], values["table"]])
    values |= {"where": columns.condition()} if draft.conditions else {}
    return [draft.step("fill")]
