"""What the planner says when it has no plan: a reply, a "not yet", or a question."""

from msgspec import structs

from sayso.commands.catalog.help.samples import sample_of
from sayso.commands.framework.rehearsal import view_for
from sayso.commands.framework.request import CONDITIONS, OBJECTS, Phrase, Request
from sayso.commands.framework.speech import Doubt, Unclear, speeches
from sayso.commands.framework.step import Step, make_step
from sayso.commands.selection.wording import listed
from sayso.contract.errors import Refused
from sayso.contract.language import Text, tr
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.binder import Bound
from sayso.planning.builtin.grounding import Scope
from sayso.planning.builtin.index import Names, squashed
from sayso.planning.builtin.readings import known_names, readings
from sayso.planning.reading import Choice, Question, Reading, Situation
from sayso.workspace.paths import Paths

_MOST_CHOICES = 30
_REPLIES = {
    "greeting": Text(
        "Hello! What shall we do with your files?", "안녕하세요! 어떤 파일 작업을 도와드릴까요?"
    ),
    "thanks": Text("You're welcome.", "도움이 되었다니 다행입니다."),
    "chat": Text("I only know about files, I'm afraid.", "저는 파일에 관한 일만 도울 수 있습니다."),
    "dont": Text("All right: nothing was changed.", "알겠습니다. 아무것도 바꾸지 않았습니다."),
    "whatif": Text(
        "Nothing was changed. Ask for it, and you will see its effect on each file before anything"
        " happens. What is removed goes to a trash, and any plan can be undone.",
        "아무것도 바꾸지 않았습니다. 요청하시면 실행 전에 파일마다 어떻게 되는지 보여 드립니다."
        " 지운 것은 휴지통으로 가고, 어떤 작업이든 되돌릴 수 있습니다.",
    ),
}
# Each job of the lexicon, and the verb that comes nearest to it.
_NOT_YET = {
    "summarise": (Text("summarise a document", "문서 요약은"), "cat"),
    "translate": (Text("translate", "번역은"), "cat"),
    "mask": (Text("do that about personal data", "개인정보에 관한 그 작업은"), "mask"),
    "protect": (Text("set passwords or permissions", "암호나 권한 설정은"), ""),
    "send": (Text("send, upload or print", "전송, 업로드, 인쇄는"), "zip"),
    "combine": (
        Text(
            "merge files into anything but a PDF or a table", "PDF나 표가 아닌 것으로 합치는 일은"
        ),
        "combine",
    ),
    "split": (Text("split or edit a file in that way", "그렇게 나누거나 고치는 일은"), "split"),
    "picture": (Text("edit a file in that way", "그렇게 고치거나 줄이는 일은"), "shrink"),
    "table": (Text("do that with a table", "표에 관한 그 작업은"), "total"),
    "convert": (Text("make that conversion", "그 형식으로 바꾸는 일은"), "convert"),
    "schedule": (Text("act at such a time by itself", "그런 때에 저절로 실행하는 일은"), ""),
}
_DOUBTS = {
    "unsupported": Text("sayso cannot go by {} yet.", "아직 따를 수 없는 조건입니다: {}."),
    "unknown": Text("I could not place {}.", "확실히 이해하지 못한 말이 있습니다: {}."),
    "unsure": Text(
        "I am not sure what you would like done.", "어떤 작업을 원하시는지 확실하지 않습니다."
    ),
    "fact": Text(
        "Of these files sayso knows only the last change, so it cannot tell {}.",
        "이 파일들은 마지막으로 수정한 때만 알 수 있어, 판단할 수 없는 조건입니다: {}.",
    ),
    "count": Text(
        "You said {}, but another number of files fit.",
        "말씀하신 개수와 맞는 파일 수가 다릅니다: {}.",
    ),
    "borderline": Text(
        "Some file is just on the line of {}.", "기준에 걸쳐 있는 파일이 있습니다: {}."
    ),
    "broad": Text(
        "That would remove everything in {}.", "폴더에 있는 것을 전부 지우게 됩니다: {}."
    ),
}


def reply(reason: str, line: str, situation: Situation, names: Names | None = None) -> Reading:
    job = lexicon.within("job", line)
    if names and (reason == "other" or (reason == "chat" and job)):
        return not_yet(job or "", line, situation, names)
    reason = {"yes": "chat", "no": "dont"}.get(reason, reason)
    message = str(_REPLIES[reason])
    if reason == "whatif" and names and lexicon.has("how_to", line):
        bare = lexicon.cue("how_to").sub(" ", line.lower()).strip(" ?")
        verb = next(readings(bare, names))[0].verb if bare else ""
        if verb in speeches() and speeches()[verb].changes:
            message = tr("Just say it, for example: ", "이렇게 말씀하시면 됩니다: ")
            message += _sample(verb, situation)
    offers = [_samples_offer()] if reason in ("greeting", "chat") else []
    error = Refused(
        message, " ", rule_id=f"request.{reason if reason in ('dont', 'whatif') else 'chat'}"
    )
    return Reading("builtin", error=error, offers=offers, final=reason != "chat")


def _samples_offer() -> Choice:
    return Choice(
        tr("Show what sayso can do", "할 수 있는 일 보기"), [make_step("help", jobs=True)]
    )


def _sample(verb: str, situation: Situation) -> str:
    with view_for(situation.bounds, "planner") as view:
        return f'"{sample_of(speeches()[verb], Paths(view, situation.cwd))}"'


def not_yet(job: str, line: str, situation: Situation, names: Names) -> Reading:
    """It names the job, and the nearest that sayso has: ready to run, if the line names a file."""
    what, verb = _NOT_YET.get(job, (Text("do that", "그 작업은"), ""))
    message = tr(
        f"sayso cannot {what} yet. Nothing was changed.",
        f"{what} 아직 할 수 없습니다. 바뀐 것은 없습니다.",
    )
    spoken = (squashed(line[start:end]) for start, end in known_names(line, names))
    files = [
        path for name in spoken for end in ".\0" for path in names.containing(f"\0{name}{end}")
    ]
    files = [path for path in files if path not in names.listings]
    offers, nearest = [_samples_offer()], " "
    if verb:
        nearest = tr("The nearest that it can do: ", "가장 가까운 작업: ") + _sample(
            verb, situation
        )
    if verb in ("cat", "zip", "mask") and len(files) == 1:
        label = situation.bounds.label(files[0], situation.cwd)
        step = make_step(
            speeches()[verb].command, **{"path": label} if verb == "cat" else {"paths": [label]}
        )
        offers, nearest = [Choice(step.explanation, [step]), *offers], " "
    return Reading(
        "builtin", error=Refused(message, nearest, rule_id="request.other"), offers=offers
    )


def not_followed(line: str) -> Reading:
    text = tr(
        f'I could not apply "{line}", so the result is as before. Please say the whole request.',
        f'"{line}": 적용하지 못해 결과가 그대로입니다. 요청 전체를 다시 말씀해 주세요.',
    )
    return Reading("builtin", question=Question(text))


def question_for(unclear: Unclear, requests: list[Request], about: int, scope: Scope) -> Reading:
    """Each choice is the whole line again, with one phrase settled."""
    choices = []
    for paths in unclear.meanings[:_MOST_CHOICES]:
        settled = _settled(requests[about], unclear, paths)
        label = listed(scope.labels(paths))
        label = (
            tr(f"All {len(paths)}: {label}", f"{len(paths)}개 모두: {label}")
            if paths[1:]
            else label
        )
        choices.append(
            Choice(
                label, requests=[*requests[:about], settled, *requests[about + 1 :]], paths=[*paths]
            )
        )
    question = Question(str(unclear), choices, about, unclear.role, unclear.phrase)
    # Which of two files is meant, only the user knows: no other reading or model should guess.
    is_final = sum(len(choice.paths) for choice in choices) > 1
    return Reading("builtin", question=question, requests=requests, final=is_final)


def _settled(request: Request, unclear: Unclear, paths: tuple[str, ...]) -> Request:
    said = unclear.phrase.text if unclear.phrase else ""
    parts = [
        p
        for p in request.phrases
        if p.role in (*OBJECTS, "in", "to", "except", "old", "with", "new") and p.plain in said
    ]
    if unclear.phrase and unclear.phrase.role in CONDITIONS and unclear.role == "file":
        rest = request.without(*OBJECTS, *CONDITIONS, "in")  # the answer is the files themselves
        return rest.plus(Phrase("file", said, paths=paths))
    pinned = Phrase(parts[0].role if len(parts) == 1 else unclear.role, said, paths=paths)
    if not parts:
        return request.without(unclear.role).plus(pinned)
    return request.swapped(parts[0], pinned).mapped(lambda p: None if p in parts else p)


def question_about(bound: list[Bound], requests: list[Request]) -> Reading:
    """A removal that rests on a guess is not offered, but a list of its files is."""
    doubts = [doubt for one in bound for doubt in one.doubts]
    steps = [step for one in bound for step in one.steps]
    plan = "; ".join(step.explanation for step in steps)
    waived = [structs.replace(r, waived=(*r.waived, *(d.words for d in doubts))) for r in requests]
    reasons = {doubt.reason for doubt in doubts}
    is_a_guess = bool(reasons & {"unsupported", "unknown", "unsure"})
    choices = [Choice(plan, requests=waived)]
    if "unsure" in reasons and any(speeches()[r.verb].changes for r in requests):
        choices = []
    elif is_a_guess and (
        removing := [b for b in bound if b.chosen and b.chosen.picker.speech.removes]
    ):
        choices = [Choice(listing.explanation, [listing]) for listing in map(_listing, removing)]
    text = " ".join(
        str(_DOUBTS[reason]).format(_quoted(doubts, reason)) for reason in sorted(reasons)
    )
    text += (
        tr(" Shall I do this instead?", " 대신 이렇게 할까요?")
        if choices
        else tr(" Please say it another way.", " 다르게 말씀해 주시겠어요?")
    )
    about = next(number for number, one in enumerate(bound) if one.doubts)
    return Reading("builtin", question=Question(text, choices, about), requests=requests)


def _listing(bound: Bound) -> Step:
    assert bound.chosen
    return make_step("find", **{"recursive": False} | bound.chosen.values)


def _quoted(doubts: list[Doubt], reason: str) -> str:
    words = [doubt.words for doubt in doubts if doubt.reason == reason]
    return ", ".join(f'"{one}"' for one in words if not any(one in other != one for other in words))
