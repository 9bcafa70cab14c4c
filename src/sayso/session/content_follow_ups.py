"""Short lines about a job's rows, columns or figures. Read alone, they name no job at all."""

import re

from msgspec import structs

from sayso.commands.framework.request import AMOUNTS, IDLE, Phrase, Request
from sayso.commands.framework.speech import speeches
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.index import Names, squashed
from sayso.planning.builtin.lexicon import cue
from sayso.planning.builtin.quantities import MONTHS
from sayso.planning.builtin.roles import regrouped
from sayso.session.amending import bearing
from sayso.session.conversation import Topic

_A_BARE_WORD = (
    r"(?:그럼 )?([가-힣]{2,}?)(?:만요?|[은는]\?)"
    r"|(?:[Aa]nd|[Ww]hat about|[Oo]nly|[Jj]ust) (?!the\b)(\w{3,})\??"
)
_MONTH = rf"(?<!\d)\d\d?월|\b(?:{'|'.join(MONTHS)})\b"
_A_BARE_MONTH = (
    rf"(?:and|what about|how about) (?:for |in )?({_MONTH})\??|(?:그럼 )?({_MONTH})은\??"
)
_A_FIELD = (
    r"(?!파일|이름|저장)(\S+)[은는] (\d.*?)(?:으?로 (?:넣어|해|적어).*)?"
    r"|(?:set|put) (?:the )?([\w ]+?) (?:to|as) (\d.*?)\.?"
)
_ONE_MORE = (
    r"(?i)(?:and |also )?add (?:the |their )?([\w ]+?),? (?:too|as well)\W*"
    r"|([가-힣 ]{2,10}?)도 (?:같이 )?(?:넣어|추가|뽑아).*"
)
_ANOTHER = (
    r"(?i)(?:(?:no|hmm|sorry|actually)\W+)*(?:use|by) (?:the |their )?"
    r"([\w ]+?),? (?:instead|rather)\W*"
    r"|(?:아니\S* )?(?:파일 ?(?:이름|명)은 )?"
    r"([가-힣]+?)(?<!별) ?(?:기준)?으?로(?:요| 해 ?줘| 해 ?주세요)?\W*"
)
_FIGURE = r"\d+(?:[-~.,]\d+)*"
_BARE_FIGURE = rf"(?<![\w.]){_FIGURE}(?=[.,!?]?$|[.,!] |으?로|이?요| (?:not|instead|then|pl|말고))"
_UP_TO = r"^\D*(?:(\d+) ?(?:쪽|페이지|장)까지|(?:up to|through) (?:page )?(\d+))\D*$"
_SETS_A_FIGURE = r"(?i)make (?:it|that) \d|\d ?으?로"


def about_contents(
    base: Request, fragment: Request, line: str, topic: Topic, names: Names
) -> Request | None:
    """`base` as the line would have it. None if the line is of another sort."""
    return (
        _with_another_column(base, line, names)
        or _with_a_value_for_all(base, line)
        or _with_another_month(base, line)
        or _with_other_rows(base, fragment, line, topic, names)
        or _with_another_figure(base, fragment, line)
    )


def _with_another_column(base: Request, line: str, names: Names) -> Request | None:
    """One more value to gather, or another to go by. A file, a format or a manner is none."""
    found = re.fullmatch(_ONE_MORE if base.verb == "inventory" else _ANOTHER, line)
    words = found[found.lastindex or 0] if found and base.verb in speeches() else ""
    if not words or squashed(words) in names.whole or lexicon.kind_of(words):
        return None
    speech = speeches()[base.verb]
    manners = (o for o in speech.options if "$" not in o.values.values() and "date" not in o.values)
    if lexicon.pointer(words) or any(re.search(manner.pattern, words) for manner in manners):
        return None
    if base.verb == "inventory":
        return base.plus(Phrase("fact", words))
    is_said = re.search(r"(?i)기준|이름|명은|\bby\b|\buse\b", line)
    role = "by" if speech.groups else "fact" if base.verb in ("rename", "fill") else ""
    if not role or not (is_said or (len(base.all(role)) == 1 and not base.all("to"))):
        return None
    if base.verb == "rename" and not base.all("fact", "if"):
        return None
    kept = base.mapped(lambda p: None if p.role == "if" and p.text.startswith("by ") else p)
    return kept.without(role).plus(Phrase(role, words))


def _with_a_value_for_all(base: Request, line: str) -> Request | None:
    """For a form, "the due date is 10 January" gives a field that the table lacks."""
    found = re.fullmatch(_A_FIELD, line) if base.verb == "fill" else None
    return found and base.plus(Phrase("text", "=".join(filter(None, found.groups()))))


def _with_another_month(base: Request, line: str) -> Request | None:
    """Where the request had one month, in a name or a condition, a bare month takes its place."""
    found = re.fullmatch(_A_BARE_MONTH, line, re.IGNORECASE)
    having = [p for p in base.phrases if p.role and re.search(_MONTH, p.text, re.IGNORECASE)]
    if not found or len(having) != 1 or having[0].paths or having[0].role in ("new", "to"):
        return None
    text = re.sub(_MONTH, found[1] or found[2], having[0].text, flags=re.IGNORECASE)
    return structs.replace(base.swapped(having[0], having[0].saying(text)), within=())


def _with_other_rows(
    base: Request, fragment: Request, line: str, topic: Topic, names: Names
) -> Request | None:
    """After a job on rows, a bare word narrows those, or asks about others."""
    if base.verb not in speeches() or "where" not in speeches()[base.verb].finish_roles:
        return None
    bare, is_a_question = re.fullmatch(_A_BARE_WORD, line), line.endswith("?")
    words = (bare[1] or bare[2]) if bare and not regrouped(fragment).all("by") else ""
    is_of_one_table = len(topic.chosen) == 1 or base.verb == "reconcile"
    name = squashed(words)
    is_in_a_path = not is_of_one_table and any(name in squashed(path) for path in topic.chosen)
    is_a_name = name in names.whole or is_in_a_path
    if words and not (is_a_name or lexicon.kind_of(words) or fragment.all("top", "all", "it")):
        return (base.without("where", "if") if is_a_question else base).plus(Phrase("where", words))
    said = fragment.all("part", "file")
    is_a_file = any("." in p.plain or squashed(p.plain) in names.whole for p in said)
    is_narrowed = fragment.verb == "amend" and said and fragment.says(cue("only"))
    if is_a_file or not (is_narrowed and is_of_one_table):
        return None
    return base.plus(*(p.as_role("where") if p in said else p for p in bearing(fragment)))


def _with_another_figure(base: Request, fragment: Request, line: str) -> Request | None:
    """A figure that corrects something replaces the only one that the request has."""
    having = [p for p in base.all("how", "where", *AMOUNTS) if re.search(_FIGURE, p.text)]
    figures = [figure for phrase in having for figure in re.findall(_FIGURE, phrase.text)]
    new = _figure_for(figures[0], having[0], fragment, line) if len(figures) == 1 else None
    text = new and having[0].text.replace(figures[0], new)
    return base.swapped(having[0], having[0].saying(text)) if text else None


def _figure_for(old: str, phrase: Phrase, fragment: Request, line: str) -> str | None:
    """It is the new end of a range, has the same unit, or stands bare."""
    if (start := re.match(r"\d+[-~]", old)) and (end := re.search(_UP_TO, line)):
        return start[0] + (end[1] or end[2])
    for count in (
        fragment.all("count") if fragment.has_only("count") and phrase.role == "how" else ()
    ):
        if (said := re.fullmatch(r"(\d+)(\D+)", count.text)) and old + said[2] in phrase.text:
            return said[1]
    new = [figure for figure in re.findall(_BARE_FIGURE, line) if figure != old]
    marked = (p for p in fragment.phrases if p.role not in (*IDLE, "it"))
    is_bare = len(new) == 1 and all(re.fullmatch(_FIGURE, p.text) for p in marked)
    is_corrected = cue("corrects").search(line.lower()) or re.search(_SETS_A_FIGURE, line)
    return new[0] if is_bare and is_corrected else None
