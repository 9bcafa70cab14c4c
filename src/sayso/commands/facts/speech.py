"""Facts as people name them, and a template made of those that were said."""

import re
from itertools import islice, pairwise

from sayso.commands.framework.context import Context
from sayso.commands.framework.request import Phrase
from sayso.commands.framework.speech import Draft

_OWN = {
    "taken": r".*(?:찍[은었힌]|촬영|taken|shot|captur).*",
    "downloaded": r".*(?:받은|다운|downloaded|received|arrived).*",
    "modified": r".*(?:수정|modif|last changed).*",
    "today": r"오늘 ?(?:날짜)?|today'?s date",
    "name": r"(?:원래|기존|원본|파일) ?(?:이름|파일명|명)|(?:original|old|current|file) ?names?",
    "pages": r"(?:몇 ?|총 ?)?(?:쪽|페이지|장) ?수?|(?:number of )?pages|page count",
    "size": r"(?:파일 ?)?(?:크기|용량)|(?:file )?sizes?",
    "ext": r"확장자|extensions?",
    "folder": r"폴더(?:명| 이름)?|folder(?: name)?",
    "n": r"순번|일련 ?번호|번호|(?:running|sequence) number|number",
    "title": r"titles?",
    "author": r"authors?|만든 ?(?:사람|이)",
}
_FILES_TRIED = 3
_AROUND_A_LABEL = (
    r"(?i)^(?:the|an?|its|their|each) "
    r"| (?:written|stated|shown|printed|given|listed|mentioned)(?: [io]n (?:each|it|them))?$"
)
# Labels in braces, with what joins them and what follows the last, less a particle.
TEMPLATE = re.compile(
    r"(?:\w+[_-])*\{[^{}]+\}(?:[ _.-]{0,3}(?:\w+[ _-])?\{[^{}]+\})*(?:[_-]\w+?(?=(?:으?로)?\b))*"
)
_DATE = re.compile(
    r"(?P<year>20\d\d|yyyy|\d\d|yy)(?:(\D*?)(?:[01]\d|\d|mm)(?:(\D*?)(?:[0-3]\d|\d|dd))?)?([년월일]?)"
)


def fact_of(words: str) -> str:
    """One of a file's own, or else a label."""
    words = re.sub(_AROUND_A_LABEL, "", words.strip())
    own = next((name for name, said in _OWN.items() if re.fullmatch(said, words.lower())), "")
    return own or re.sub(r"(?<=[a-rt-z]{3})(?<![iu])s$|[{}:,/]", "", words)


def is_a_template(words: str) -> bool:
    return bool(TEMPLATE.search(words))


def are_labels(names: list[str], draft: Draft) -> bool:
    """Whether one of the first few chosen files has a value under each of `names`."""
    from sayso.commands.facts.files import facts_of

    view = draft.paths.view
    context = Context(view, draft.paths.cwd, "planner", "")
    inside = (view.children(e.path) if e.kind == "folder" else [e] for e in draft.chosen())
    files = islice((e for some in inside for e in some if e.kind == "file"), _FILES_TRIED)
    return any(all(facts_of([e], names, context, depend=False)[0].facts.values()) for e in files)


def with_own_labels(draft: Draft) -> list[Phrase]:
    """The facts that were said, spelled as the files do where the words alone leave that open."""

    def spelled(phrase: Phrase) -> Phrase:
        words = phrase.plain
        if fact_of(words) == "n":
            is_a_label = words.lower() in ("number", "번호") and are_labels([words], draft)
            return phrase.saying(f'"{words}"') if is_a_label else phrase
        rest = re.match(
            r"(?!하고|이?랑|으?로|까지|[을를이가와과은는만도의에])[가-힣]{1,3}", phrase.after
        )
        forms = [words + rest[0][:length] for length in (1, 2, 3)] if rest else []
        forms += [words[:-1]] if re.search("..[이가을를은는랑와과]$", words) else []
        if f"{fact_of(words)}s" == words and are_labels([words], draft):
            return phrase.saying(f'"{words}"')
        if not forms or (not rest and are_labels([words], draft)):
            return phrase
        return phrase.saying(next((form for form in forms if are_labels([form], draft)), words))

    return list(map(spelled, draft.request.all("fact")))


def fact_said(phrase: Phrase) -> str:
    """In quotes, "Number" is a label and no running number, and "Expires" is no plural."""
    fact = fact_of(phrase.plain)
    return phrase.plain if phrase.is_quoted and (fact == "n" or fact not in _OWN) else fact


def is_a_date(fact: str) -> bool:
    from sayso.documents.facts.labels import label_of

    return fact in ("taken", "downloaded", "modified", "today") or label_of(fact).kind == "date"


def date_format(draft: Draft) -> str:
    """That of the example that was given."""
    found = _DATE.fullmatch(draft.values.pop("date_like", "").lower())
    if not found:
        return ""
    year, before_month, before_day, end = found.groups()
    return (
        ("%Y" if len(year) == 4 else "%y")
        + ("" if before_month is None else f"{before_month}%m")
        + ("" if before_day is None else f"{before_day}%d")
        + end
    )


def field(fact: str, dates: str = "") -> str:
    form = "03" if fact == "n" else dates if is_a_date(fact) else ""
    return f"{{{fact}:{form}}}" if form else f"{{{fact}}}"


def template_of(facts: list[Phrase], dates: str = "", *, are_labels: bool = True) -> str:
    """Joined by the signs that stood between them, or else by underscores, which no label has."""

    def fields(phrase: Phrase) -> str:
        if is_a_template(phrase.plain):
            return re.sub(r"\{([^{}:]+)\}", lambda m: field(fact_of(m[1]), dates), phrase.plain)
        if fact_said(phrase) != fact_of(phrase.plain):
            return field(phrase.plain)
        words = phrase.plain.split("_") if are_labels else [phrase.plain]
        return "_".join(field(fact_of(word), dates) for word in words if word)

    text = fields(facts[0])
    for first, second in pairwise(facts):
        between = first.after.partition(second.text.lower()[:8])[0]
        text += (between if re.fullmatch(r" ?[_.-] ?", between) else "_") + fields(second)
    return text
