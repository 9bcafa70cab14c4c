"""Reads a line's requests against the one before: as an answer, an amendment, or a repeat."""

import re

from msgspec import structs

from sayso.commands.framework.request import IDLE, OBJECTS, Phrase, Request
from sayso.commands.framework.speech import speeches
from sayso.planning.builtin.clauses import FOLLOWING, NO_ACTION, changes, makes_files
from sayso.planning.builtin.index import Names, squashed
from sayso.planning.builtin.lexicon import cue
from sayso.planning.builtin.roles import regrouped
from sayso.planning.builtin.sparing import spared_rank
from sayso.session.amending import NAMES, NARROWING, SLOTS, amended, bearing
from sayso.session.content_follow_ups import about_contents
from sayso.session.conversation import Topic
from sayso.session.outputs import with_its_output
from sayso.workspace.names import child, split_extension, split_path

_FREE_ANSWERS = ("new", "text", "old", "with")  # any words may be these
_LONGEST_BARE_ANSWER = 3  # words, of a line that sounds like talk
_LONGEST_LEANING_QUESTION = 5  # words
_SURE_OF_A_NEW_JOB = 0.9
_AS_WELL = r"\b(?:add|includ|plus|together)|추가|같이|함께|포함|합[쳐해]"


def meanings(topic: Topic, line: str, said: list[Request], names: Names) -> list[list[Request]]:
    """What `said` may mean, likeliest first. With none, it stands alone."""
    if not topic.requests or len(said) != 1:
        return []
    [fragment] = said
    about = topic.about if topic.status == "asked" else _about(topic.requests, fragment)
    base, before, after = topic.requests[about], topic.requests[:about], topic.requests[about + 1 :]
    if _is_a_question_of_its_own(base, fragment, line):
        return []
    if (
        topic.is_open
        and not topic.role
        and (named := with_its_output(topic.requests, fragment, line))
    ):
        return [named]
    if (
        topic.status == "asked"
        and topic.role
        and not _is_a_new_job(fragment, base, topic.role, line)
    ):
        return [[*before, way, *after] for way in _answered(topic, base, fragment, line)]
    has_changed_files = topic.status == "ran" and changes(base)
    if not has_changed_files and (inside := about_contents(base, fragment, line, topic, names)):
        return [[*before, inside, *after]]
    fragment = _with_a_sibling(_with_a_folder_as_goal(base, fragment, names), topic, names)
    if fragment.verb == "chat" and base.verb == "total" and regrouped(fragment).all("by"):
        fragment = fragment.as_verb("amend")
    if topic.status != "ran" and _goes_on_from(base, fragment):
        return [[*topic.requests, fragment]]
    fragment = fragment.as_verb("amend") if _has_no_verb(fragment) else fragment
    if has_changed_files:
        return [[way] for way in _after_a_change(base, fragment)]
    if topic.status == "ran":
        shown = [] if fragment.verb == "same" and not fragment.says(_AS_WELL) else topic.chosen
        ways = amended(base, fragment, shown) if fragment.verb in FOLLOWING else []
        return [[way] for way in ways or _place_in_a_document(base, fragment)]
    ways = amended(base, fragment, [] if after else topic.chosen) if _amends(base, fragment) else []
    return [[*before, way, *after] for way in ways]


def _about(requests: list[Request], fragment: Request) -> int:
    """The last request that has something of what the fragment gives."""
    roles = {phrase.role for phrase in fragment.phrases} - {*IDLE}
    wrong = [squashed(phrase.plain) for phrase in fragment.all("wrong")]

    def likelihood(at: int) -> tuple[bool, bool, bool, int]:
        is_corrected = any(squashed(phrase.plain) in wrong for phrase in requests[at].phrases)
        return is_corrected, bool(requests[at].all(*roles)), requests[at].verb != "mkdir", at

    return max(range(len(requests)), key=likelihood)


def _with_a_folder_as_goal(base: Request, fragment: Request, names: Names) -> Request:
    """Where a file is being sent somewhere, a folder's name alone corrects where to."""

    def are_folders(name: Phrase) -> set[bool]:
        return {path in names.listings for path in names.called(name.plain)}

    said = fragment.all("file")
    is_bare = fragment.verb == "amend" and len(said) == 1 and fragment.has_only("file")
    if not (is_bare and base.all("to") and are_folders(said[0]) == {True}):
        return fragment
    is_another = fragment.all("wrong") or fragment.says(cue("also")) or fragment.says(cue("only"))
    is_of_files = base.all("file") and not any(True in are_folders(p) for p in base.all("file"))
    return (
        fragment.swapped(said[0], said[0].as_role("to"))
        if is_of_files and not is_another
        else fragment
    )


def _is_a_question_of_its_own(base: Request, fragment: Request, line: str) -> bool:
    """A whole question that names its own files takes nothing over from the line before."""
    is_whole = line.rstrip().endswith("?") and len(line.split()) > _LONGEST_LEANING_QUESTION
    leans = fragment.all("it", "wrong") or fragment.verb in (*FOLLOWING, *NO_ACTION)
    return bool(
        is_whole
        and not (leans or changes(base) or changes(fragment))
        and fragment.all(*OBJECTS, "in")
    )


def _with_a_sibling(fragment: Request, topic: Topic, names: Names) -> Request:
    """ "No, the oct one" is the file beside the chosen one that starts alike and has that word."""
    word = re.search(r"\bthe (\w+) one\b", fragment.filler)
    if not (word and fragment.verb == "amend" and fragment.has_only() and len(topic.chosen) == 1):
        return fragment
    folder, name = split_path(topic.chosen[0])
    start = child(folder, name[:3])
    alike = [p for p in names.containing(word[1]) if p.startswith(start) and p not in topic.chosen]
    if len(alike) != 1:
        return fragment
    other = Phrase("file", split_path(alike[0])[1], paths=(alike[0],))
    return structs.replace(fragment, phrases=(Phrase("", "no,"), other))


def _goes_on_from(base: Request, fragment: Request) -> bool:
    """Whether "zip that" is about what the plan would make, and not about the files it reads."""
    is_another_job = changes(fragment) and fragment.verb != base.verb and _says_its_verb(fragment)
    is_corrected = fragment.all("wrong") or fragment.says(cue("corrects"))
    is_of_it = fragment.all("it") and fragment.has_only("it", *SLOTS)
    return bool(
        makes_files(base) and changes(base) and is_another_job and is_of_it and not is_corrected
    )


def _says_its_verb(request: Request) -> bool:
    return request.verb in speeches() and request.says(speeches()[request.verb].words)


def _has_no_verb(fragment: Request) -> bool:
    """The tagger reads a line alone, and guesses at a verb for words that lean on another's."""
    if fragment.says("^make (?:it|that) □\\W*$"):
        return True
    if fragment.verb not in speeches() or _says_its_verb(fragment):
        return False
    if fragment.all("with", "file") and fragment.all("where"):
        return False
    is_whole = fragment.all(*OBJECTS) and fragment.all(*SLOTS) and not fragment.all("wrong")
    is_marked = (
        fragment.all("wrong") or fragment.says(cue("also")) or fragment.says(cue("corrects"))
    )
    return not is_whole and bool(is_marked or fragment.sureness < _SURE_OF_A_NEW_JOB)


def _is_a_new_job(fragment: Request, base: Request, role: str, line: str) -> bool:
    if fragment.verb in ("undo", "redo", "help", "history") and fragment.has_only():
        return role not in _FREE_ANSWERS
    if fragment.verb in NO_ACTION:
        return len(line.split()) > _LONGEST_BARE_ANSWER and role != "text"
    is_another = fragment.verb != base.verb or (fragment.all(*OBJECTS) and fragment.all(*SLOTS))
    has_own_files = role in ("where", "except") and fragment.all("file", "in")
    is_sure = (
        fragment.sureness > _SURE_OF_A_NEW_JOB and len(line.split()) > _LONGEST_LEANING_QUESTION
    )
    is_unlike = fragment.verb not in (base.verb, "find", "cat") and _says_its_verb(fragment)
    if is_sure and is_unlike and role in OBJECTS:
        return True
    is_a_name = (
        role == "with" and fragment.has_only("file") and fragment.sureness < _SURE_OF_A_NEW_JOB
    )
    is_the_answer = (
        role == "verb" or is_a_name or (fragment.all(role) and fragment.has_only(role, "it"))
    )
    return bool(
        (is_another or has_own_files)
        and _says_its_verb(fragment)
        and not is_the_answer
        and len(line.split()) > 1
    )


def _answered(topic: Topic, base: Request, fragment: Request, line: str) -> list[Request]:
    role, named = topic.role, fragment.all(*NAMES)
    if role == "verb":
        return [structs.replace(fragment, phrases=(*base.phrases, *fragment.without("it").phrases))]
    candidates = list(dict.fromkeys(path for choice in topic.choices for path in choice.paths))
    if candidates and role in OBJECTS and not fragment.has_only():
        words = fragment.mapped(lambda p: p.as_role("part") if p.role in (*NAMES, "during") else p)
        return amended(
            base, words.as_verb("amend").without("", "why"), candidates, only=True
        ) + amended(base, fragment.as_verb("amend"), [])
    asked = topic.phrase.text if topic.phrase else ""
    kept = base.mapped(lambda p: None if p.role == role or (p.role and p.plain in asked) else p)
    bare = kept.plus(Phrase(role, cue("around_answer").sub("", line).strip() or line))
    if role in OBJECTS and named:
        given = [p.as_role("file") if p.role in ("new", "to") else p for p in bearing(fragment)]
        return [kept.plus(*given)]
    is_short = len(line.split()) <= _LONGEST_BARE_ANSWER and not fragment.all("if", "why", "wrong")
    is_a_file = named and role == "with" and split_extension(named[0].plain)[1]
    if not named or (role in _FREE_ANSWERS and is_short and not (named[0].is_quoted or is_a_file)):
        return [bare] if is_short or (role in _FREE_ANSWERS and fragment.has_only(*NAMES)) else []
    first, last = fragment.phrases.index(named[0]), fragment.phrases.index(named[-1])
    text = line[len(named[0].before) : len(line) - len(named[-1].after)] if first != last else ""
    answer = structs.replace(named[0], role=role, text=text or named[0].text, after=named[-1].after)
    return [kept.plus(answer, *fragment.all("if", "why", "how", *NARROWING))]


def _amends(base: Request, fragment: Request) -> bool:
    """Whether a line is about the plan on the screen, though it names a job."""
    if fragment.verb in FOLLOWING or fragment.verb == "dont":
        return fragment.verb != "dont" or bool(fragment.all("file", "kind", "part", "except"))
    if not changes(fragment) or not changes(base):
        return False
    is_corrected = bool(fragment.all("wrong")) or fragment.says(cue("corrects"))
    if not fragment.all(*OBJECTS, "in") or fragment.has_only("it", *SLOTS):
        is_bare = speeches()[fragment.verb].takes == "nothing"
        return not is_bare or (is_corrected and fragment.verb == base.verb)
    is_marked = is_corrected or fragment.says(cue("only")) or fragment.says(cue("also"))
    is_whole = fragment.all("in") or (fragment.all("to", "new") and fragment.all("file"))
    return bool(
        is_marked and not is_whole and (fragment.verb == base.verb or fragment.all("wrong"))
    )


def _after_a_change(base: Request, fragment: Request) -> list[Request]:
    """What has run cannot be amended. It can be done again elsewhere, or be carried further."""
    is_again = (
        fragment.verb == base.verb and fragment.says(cue("also")) and not fragment.all(*SLOTS)
    )
    if fragment.verb not in FOLLOWING and not is_again:
        return []
    if base.verb == "mkdir" and fragment.all(*OBJECTS) and fragment.says(speeches()["mv"].words):
        return [fragment.as_verb("mv").plus(*() if fragment.all("to") else [Phrase("to", "there")])]
    if spared := fragment.all("except"):
        return [Request("undo", (Phrase("", "undo"), *(one.as_role("part") for one in spared)))]
    if fragment.has_only("new", "it") and fragment.all("new") and fragment.says(cue("corrects")):
        return [Request("rename", (Phrase("", "rename"), Phrase("it", "it"), *fragment.all("new")))]
    if fragment.has_only("to", "it") and base.verb == "mv" and fragment.says(cue("corrects")):
        base = base.without(*OBJECTS, *NARROWING, "in", "all").plus(Phrase("it", "them"))
    elif fragment.says(cue("only")):
        return []
    again = base.mapped(lambda p: None if p.role == "except" and not spared_rank(p) else p)
    again = again.without("count").mapped(lambda p: None if p.paths and p.role != "to" else p)
    again, fragment = structs.replace(again, within=()), fragment.as_verb("same")
    named = fragment.all("file", "to", "part")
    # "The same for Pictures" names a place, where the request was about one.
    is_a_place = (
        len(named) == 1
        and not fragment.says(cue("corrects"))
        and not (base.all("file") or (base.all("to") and named[0].role == "to"))
    )
    elsewhere = (
        amended(again, fragment.swapped(named[0], named[0].as_role("in")), []) if is_a_place else []
    )
    return elsewhere + amended(again, fragment, [])


def _place_in_a_document(base: Request, fragment: Request) -> list[Request]:
    """After a document was shown, a name that is no file's may be a place in it."""
    named = fragment.all("file")
    if (
        {base.verb, fragment.verb} != {"cat"}
        or len(named) != 1
        or not re.search(r"\d", named[0].text)
    ):
        return []
    return [fragment, fragment.swapped(named[0], named[0].as_role("how"))]
