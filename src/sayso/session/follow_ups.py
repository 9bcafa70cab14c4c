"""Reads a line's requests against the one before: as an answer, an amendment, or a repeat."""

import re

from msgspec import structs

from sayso.commands.framework.request import AMOUNTS, IDLE, OBJECTS, Phrase, Request
from sayso.commands.framework.speech import speeches
from sayso.planning.builtin.clauses import FOLLOWING, NO_ACTION, changes
from sayso.planning.builtin.index import squashed
from sayso.planning.builtin.lexicon import cue
from sayso.session.conversation import Topic

_SLOTS = ("to", "new", "text", "old", "with", "prefix", "suffix", "ext", "icon", "how")
_NAMES = ("file", "part", "named", "in", "to", "new", "text", "with", "kind")
_NARROWING = (*AMOUNTS, "except", "top", "count", "has", "empty", "flat", "dirs")
_FREE_ANSWERS = ("new", "text", "old", "with")  # any words may be these
_LONGEST_BARE_ANSWER = 3  # words, of a line that sounds like small talk


def meanings(topic: Topic, line: str, said: list[Request]) -> list[list[Request]]:
    """What `said` may mean, likeliest first. None: it stands alone."""
    if not topic.requests or len(said) != 1:
        return []
    [fragment] = said
    about = topic.about if topic.status == "asked" else _about(topic.requests, fragment)
    base = topic.requests[about]
    if topic.status == "asked" and topic.role and not _is_a_new_request(fragment, base, topic.role):
        ways = _answered(topic, base, fragment, line)
    elif topic.status == "ran" and changes(base):
        return [[way] for way in _after_a_change(base, fragment)]
    elif _amends(topic, base, fragment):
        ways = _amended(base, fragment, topic.chosen if about == len(topic.requests) - 1 else [])
    else:
        return _place_in_a_document(base, fragment)
    before, after = topic.requests[:about], topic.requests[about + 1 :]
    return [[way] if topic.status == "ran" else [*before, way, *after] for way in ways]


def _about(requests: list[Request], fragment: Request) -> int:
    """The last request that has something of what the fragment gives."""
    roles = {phrase.role for phrase in fragment.phrases} - {*IDLE}
    wrong = [squashed(phrase.plain) for phrase in fragment.all("wrong")]
    scores = [
        (
            any(squashed(p.plain) in wrong for p in r.phrases),
            bool(r.all(*roles)),
            r.verb != "mkdir",
            at,
        )
        for at, r in enumerate(requests)
    ]
    return max(scores)[-1]


def _is_a_new_request(fragment: Request, base: Request, role: str) -> bool:
    speech = speeches().get(fragment.verb)
    if speech is None or role == "verb":
        return (
            fragment.verb in ("other", "whatif", "dont")
            and len(fragment.text.split()) > _LONGEST_BARE_ANSWER
        )
    is_another_job = fragment.verb != base.verb or fragment.all(*OBJECTS) and fragment.all(*_SLOTS)
    return bool(is_another_job and fragment.says(speech.words) and not fragment.has_only(role))


def _answered(topic: Topic, base: Request, fragment: Request, line: str) -> list[Request]:
    role, named = topic.role, fragment.all(*_NAMES)
    if role == "verb":
        return [structs.replace(fragment, phrases=(*base.phrases, *fragment.without("it").phrases))]
    if fragment.verb == "chat" and len(line.split()) > _LONGEST_BARE_ANSWER and role != "text":
        return []
    bare = Phrase(role, cue("around_answer").sub("", line) or line)
    if candidates := [path for choice in topic.choices for path in choice.paths]:
        ways = _amended(base, fragment, list(dict.fromkeys(candidates)), only=True)
        if role in OBJECTS and not fragment.has_only():
            return ways
    if role in _FREE_ANSWERS or not named:
        exact = fragment.all(role)
        answers = exact if exact and fragment.verb not in NO_ACTION else [bare]
    elif role in OBJECTS:
        answers = [p.as_role("file") if p.role in ("new", "to") else p for p in _bearing(fragment)]
    else:
        answers = [structs.replace(named[0], role=role, text=" ".join(p.plain for p in named))]
        answers = fragment.all(role) if len(fragment.all(role)) == len(named) else answers
    asked = topic.phrase.text if topic.phrase else ""
    kept = base.mapped(
        lambda p: None if p.role not in IDLE and p.plain in asked or p.role == role else p
    )
    return [kept.plus(*answers), kept.plus(bare)]


def _amends(topic: Topic, base: Request, fragment: Request) -> bool:
    if fragment.verb in FOLLOWING:
        return True
    is_pending = topic.status != "ran"
    if fragment.verb == "dont":
        return is_pending and bool(fragment.all("file", "kind"))
    if fragment.verb not in speeches() or not is_pending or not changes(fragment):
        return False
    if not fragment.all(*OBJECTS, "in") or fragment.has_only("it", *_SLOTS):
        return speeches()[fragment.verb].takes != "nothing" or fragment.says(cue("corrects"))
    is_marked = fragment.all("wrong") or any(
        fragment.says(cue(c)) for c in ("corrects", "only", "also")
    )
    is_whole = fragment.all("in") or (fragment.all("to", "new") and fragment.all("file"))
    return bool(
        is_marked and not is_whole and (fragment.verb == base.verb or fragment.all("wrong"))
    )


def _bearing(fragment: Request) -> list[Phrase]:
    """Its phrases, less the words that only mark it as an amendment."""
    spoken = (
        p if p.role else p.saying(cue("amending").sub(" ", p.text.lower()))
        for p in fragment.phrases
    )
    return [phrase for phrase in spoken if phrase.role not in ("wrong", "it")]


def _amended(
    base: Request, fragment: Request, shown: list[str], *, only: bool = False
) -> list[Request]:
    """Slots are replaced, and conditions added. Other files are a part of `shown` if they can be."""
    if fragment.verb == "dont":
        fragment = Request(
            "amend", tuple(p.as_role("except") for p in fragment.all("file", "kind"))
        )
    if fragment.verb in speeches() and fragment.verb != base.verb:
        base = _with_verb(base, fragment)
    fragment = _in_the_roles_of(base, fragment)
    phrases = [p for p in _bearing(fragment) if p.role not in OBJECTS]
    replaced = {p.role for p in phrases} - {"except", "", "why", "all"}
    replaced |= {"deep", "flat"} if replaced & {"deep", "flat"} else set()
    amended = base.without(*replaced).plus(*phrases)
    objects = [p for p in fragment.all(*OBJECTS) if p.role != "it"]
    is_wider = base.all(*replaced & {*_NARROWING}) or replaced & {"in", "deep", "hidden"}
    within = () if is_wider and not only else tuple(shown)
    if not objects:
        is_narrowed = only or fragment.all(*_NARROWING)
        if is_narrowed and within and (only or base.all("file") and fragment.all("top")):
            amended = amended.without(*OBJECTS).plus(Phrase("it", "", paths=within))
        return [
            structs.replace(
                amended, within=within if is_narrowed else () if is_wider else base.within
            )
        ]
    anew = structs.replace(amended.without(*OBJECTS, "all", "count"), within=()).plus(*objects)
    if fragment.says(cue("also")) and fragment.verb != "same" and not fragment.says(cue("only")):
        more = (structs.replace(objects[0], role="file", text="", paths=tuple(shown)), *objects)
        kinds_only = all(p.role == "kind" for p in (*objects, *base.all(*OBJECTS))) and base.all(
            "kind"
        )
        return [
            structs.replace(amended, within=()).plus(*objects)
            if kinds_only
            else anew.without(*OBJECTS).plus(*more)
        ]
    parts = [p.as_role("part") if p.role == "file" else p for p in objects]
    narrowed = [amended.without(*OBJECTS, "count").plus(Phrase("it", "", paths=within), *parts)]
    if not base.all("file", "part", "it") and all(p.role == "kind" for p in objects):
        narrowed = [amended.without("kind", "count").plus(*objects)]
    narrowed = [
        structs.replace(way, within=within)
        for way in narrowed
        if within and fragment.verb != "same"
    ]
    return (
        narrowed
        if narrowed and fragment.says(cue("only"))
        else [*narrowed, anew, anew.without("in")]
    )


def _with_verb(base: Request, fragment: Request) -> Request:
    """It keeps the files, and those slots that the other verb has."""
    roles = {slot.role for slot in speeches()[fragment.verb].slots}
    return structs.replace(
        base.without("", *({*_SLOTS} - roles)), verb=fragment.verb, sureness=fragment.sureness
    )


def _in_the_roles_of(base: Request, fragment: Request) -> Request:
    """A bare name takes the role of the name that it corrects, or of the only one that it can."""
    named = fragment.all(*_NAMES)
    if len(named) != 1:
        return fragment
    [name], wrong = named, [squashed(phrase.plain) for phrase in fragment.all("wrong")]
    roles = [p.role for p in base.all(*_NAMES) if any(w and w in squashed(p.plain) for w in wrong)]
    speech = speeches().get(base.verb)
    if not roles and speech and name.role in ("to", "new", "file", "part", "in"):
        has = {phrase.role for phrase in base.phrases}
        if name.role not in has and (speech.takes == "nothing" or name.role in ("to", "new")):
            others = (
                ("in", "new")
                if name.role in ("in", "to")
                and speech.takes == "nothing"
                and fragment.says("에|in|on")
                else ("new", "to", "with")
            )
            roles = [role for role in others if role in has or role == "in"]
    return fragment.swapped(name, name.as_role(roles[0])) if roles else fragment


def _after_a_change(base: Request, fragment: Request) -> list[Request]:
    """What has run cannot be amended. It can be done again elsewhere, or be carried further."""
    is_the_verb_again = (
        fragment.verb == base.verb and fragment.says(cue("also")) and not fragment.all(*_SLOTS)
    )
    if fragment.verb not in FOLLOWING and not is_the_verb_again:
        return []
    if fragment.all(*OBJECTS, "in") and not fragment.says(cue("only")):
        again = (
            structs.replace(base, within=())
            .without("except", "count")
            .mapped(lambda p: None if p.paths and p.role != "to" else p)
        )
        ways = _amended(again, fragment.as_verb("same"), [])
        named = fragment.all("file")
        # "The same for Pictures" names a place, where the request was about files in one.
        if len(named) == 1 and not base.all("file"):
            ways[:0] = _amended(
                again, fragment.as_verb("same").swapped(named[0], named[0].as_role("in")), []
            )
        return ways
    if fragment.has_only("to", "it") and base.verb in ("mv", "cp"):
        moved = base.without(*OBJECTS, *_NARROWING, "in", "all").plus(Phrase("it", "them"))
        return _amended(moved if base.verb == "mv" else base, fragment, [])
    if fragment.has_only("new", "it") and fragment.all("new"):
        return [Request("rename", (Phrase("", "rename"), Phrase("it", "it"), *fragment.all("new")))]
    if spared := fragment.all("except"):
        return [
            Request("undo", (Phrase("", "undo"), *(phrase.as_role("part") for phrase in spared)))
        ]
    return []


def _place_in_a_document(base: Request, fragment: Request) -> list[list[Request]]:
    """After a document was shown, a name that is no file's may be a place in it."""
    named = fragment.all("file")
    if (
        base.verb != fragment.verb
        or base.verb != "cat"
        or len(named) != 1
        or not re.search(r"\d", named[0].text)
    ):
        return []
    return [[fragment], [fragment.swapped(named[0], named[0].as_role("how"))]]
