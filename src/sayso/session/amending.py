"""A request with a fragment laid over it. One that narrows gives a part of what was shown."""

import re
from itertools import product

from msgspec import structs

from sayso.commands.framework.request import AMOUNTS, IDLE, OBJECTS, Phrase, Request
from sayso.commands.framework.speech import speeches
from sayso.planning.builtin.index import squashed
from sayso.planning.builtin.lexicon import cue
from sayso.planning.builtin.roles import regrouped
from sayso.planning.builtin.sparing import spared_rank
from sayso.workspace.names import split_extension

SLOTS = ("to", "new", "text", "old", "with", "prefix", "suffix", "ext", "icon", "how", "by", "fact")
NAMES = ("file", "part", "named", "in", "to", "new", "text", "with", "kind")
NARROWING = (*AMOUNTS, "except", "top", "count", "has", "empty", "flat", "dirs", "where")


def bearing(fragment: Request) -> list[Phrase]:
    """Its phrases, less the words that only mark it as an amendment."""
    return [
        phrase
        if phrase.role not in ("", "why")
        else phrase.saying(cue("amending").sub(" ", phrase.text.lower()))
        for phrase in fragment.without("wrong", "it").phrases
    ]


def amended(
    base: Request, fragment: Request, shown: list[str], *, only: bool = False
) -> list[Request]:
    """Slots are replaced and conditions added. `shown` are the files of `base`. Likeliest first."""
    if fragment.verb == "dont":
        spared = fragment.all("file", "kind", "part", "except")
        fragment = Request("amend", tuple(p.as_role("except") for p in spared))
    fragment = _as_a_correction(base, fragment)
    if fragment.verb != base.verb and fragment.verb in speeches():
        base = _with_verb(base, fragment)
    elif _takes_all(base, fragment):
        kept = base.without(*OBJECTS, *NARROWING, "all", *(["in"] if fragment.all("in") else []))
        return [structs.replace(kept.plus(*bearing(fragment)), within=())]
    elif fragment.has_only("it", "count", "all") and not regrouped(fragment).all("by"):
        return []
    if base.verb in speeches() and speeches()[base.verb].groups:
        base, fragment = _regrouping(base, fragment)
    fragment = _in_the_roles_of(base, fragment)
    phrases = [phrase for phrase in bearing(fragment) if phrase.role not in OBJECTS]
    replaced = {phrase.role for phrase in phrases} - {*IDLE, "except", "all", "where"}
    replaced -= {"fact"} if fragment.says(cue("also")) else set()
    replaced |= {"deep", "flat"} if replaced & {"deep", "flat"} else set()
    taken_back = [phrase.plain for phrase in fragment.all("wrong")] if replaced else []
    is_another_rank = _ranks(fragment) and _ranks(base)
    request = (
        base.without(*replaced)
        .mapped(lambda p: None if is_another_rank and p in _ranks(base) else p)
        .mapped(lambda p: None if p.role in ("new", "fact") and p.plain in taken_back else p)
        .plus(*phrases)
    )
    may_widen = (
        is_another_rank or base.all(*replaced & {*NARROWING}) or replaced & {"in", "deep", "hidden"}
    )
    within = tuple(shown or base.within) if only or not may_widen else ()
    if objects := [phrase for phrase in fragment.all(*OBJECTS) if phrase.role != "it"]:
        return _with_objects(request, fragment, objects, within, only=only)
    if not (only or fragment.all(*NARROWING)):
        return [structs.replace(request, within=() if may_widen else base.within)]
    if within and (only or (base.all("file") and fragment.all("top"))):
        request = request.without(*OBJECTS).plus(Phrase("it", "", paths=within))
    return [structs.replace(request, within=within)]


def _regrouping(base: Request, fragment: Request) -> tuple[Request, Request]:
    """Another way to group takes the place of the last, be either a column or a manner."""
    if not regrouped(fragment).all("by") or fragment.says(cue("also")):
        return base, fragment
    which_time = re.search("찍[은힌]|촬영|taken", base.text)
    if which_time and re.search("[월달년]|연도|날짜|month|year|day", fragment.text):
        fragment = fragment.plus(Phrase("how", which_time[0]))  # only the period is corrected
    base = base.mapped(lambda p: None if regrouped(Request("", (p,))).all("by") else p)
    return base, fragment.mapped(
        lambda p: p if p.role in ("how", "") else regrouped(Request("", (p,))).phrases[0]
    )


def _takes_all(base: Request, fragment: Request) -> bool:
    """Whether "no, everything in the folder" takes back the words that chose among its files."""
    if not (fragment.all("all") and fragment.has_only("all", "in")) or fragment.verb == "same":
        return False
    here, said = ({squashed(p.plain) for p in one.all("in")} for one in (base, fragment))
    is_corrected = fragment.says(cue("corrects")) and bool(here or said)
    return not fragment.says(cue("also")) and (is_corrected or bool(said and said == here))


def _ranks(request: Request) -> list[Phrase]:
    return [phrase for phrase in request.all("except") if spared_rank(phrase)]


def _with_objects(
    request: Request,
    fragment: Request,
    objects: list[Phrase],
    shown: tuple[str, ...],
    *,
    only: bool,
) -> list[Request]:
    """Other files are added to those `shown`, are a part of them, or take their place."""
    bare = structs.replace(request.without(*OBJECTS, "count"), within=())
    anew = [bare.without("all").plus(*objects), bare.without("all", "in").plus(*objects)]
    only = only or fragment.says(cue("only"))
    are_kinds = all(phrase.role == "kind" for phrase in (*objects, *request.all(*OBJECTS)))
    if not shown:
        return anew
    if (fragment.says(cue("also")) or fragment.verb == "same") and not only:
        if are_kinds and request.all("kind"):
            return [structs.replace(request, within=()).plus(*objects)]
        return [
            way.without(*OBJECTS).plus(Phrase("file", "", paths=shown), *objects) for way in anew
        ]
    parts = [phrase.as_role("part") if phrase.role == "file" else phrase for phrase in objects]
    among = parts if are_kinds else [Phrase("it", "", paths=shown), *parts]
    narrowed = structs.replace(bare.plus(*among), within=shown)
    is_corrected = fragment.all("wrong") or fragment.says(cue("corrects"))
    if only:
        return [narrowed]
    return [*anew, narrowed] if is_corrected and len(shown) == 1 else [narrowed, *anew]


def _as_a_correction(base: Request, fragment: Request) -> Request:
    """In "not X but Y", X says what is corrected: a name that `base` has, or its very job."""
    names = {squashed(phrase.plain) for phrase in base.all(*NAMES)}
    is_a_choice = fragment.verb == "amend" or fragment.says("보다는?|말고")
    for old in fragment.all("old") if is_a_choice and not base.all("old") else ():
        if squashed(old.plain) in names:
            return fragment.swapped(old, old.as_role("wrong"))
    job = speeches().get(base.verb)
    if job and any(re.match(job.words, wrong.plain.lower()) for wrong in fragment.all("wrong")):
        for said, other in product(fragment.all("except", *NAMES), speeches().values()):
            if other.own_words and other is not job and re.match(other.words, said.plain.lower()):
                return fragment.as_verb(other.verb).swapped(said, None)
    return fragment


def _with_verb(base: Request, fragment: Request) -> Request:
    """It keeps the files, and those slots that the other verb has."""
    roles = {slot.role for slot in speeches()[fragment.verb].slots}
    kept = base.without("", *({*SLOTS} - roles))
    return structs.replace(kept, verb=fragment.verb, sureness=fragment.sureness)


def _in_the_roles_of(base: Request, fragment: Request) -> Request:
    """A bare name takes the role of the name that it corrects, or of the only one that it can."""
    if len(named := fragment.all(*NAMES)) != 1 or base.verb not in speeches():
        return fragment
    [name], wrong = named, [squashed(phrase.plain) for phrase in fragment.all("wrong")]
    has = {phrase.role for phrase in base.phrases}
    roles = [p.role for p in base.all(*NAMES) if any(w and w in squashed(p.plain) for w in wrong)]
    takes_files = speeches()[base.verb].takes != "nothing"
    if roles or name.role in (*has, "kind", "with", "text"):
        return fragment.swapped(name, name.as_role([*roles, name.role][0]))
    is_one_more = name.role == "in" and fragment.says(cue("also")) and "file" in has
    if takes_files and (is_one_more or (split_extension(name.plain)[1] and "new" not in has)):
        roles = ["file"]
    elif name.role in ("to", "new") or (not takes_files and name.role != "in"):
        is_a_place = name.role == "to" and not takes_files and fragment.says("에|in|on")
        roles = ["in"] if is_a_place else [role for role in ("new", "to", "with") if role in has]
    return fragment.swapped(name, name.as_role(roles[0])) if roles else fragment
