"""The words, options and last touches that the speech of several commands shares."""

import os
import re

from sayso.commands.common.reversal import stands
from sayso.commands.framework.request import OBJECTS
from sayso.commands.framework.speech import Draft, Option, Slot, Unclear
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import Text, tr
from sayso.workspace import journal
from sayso.workspace.entry import Entry
from sayso.workspace.names import child, folded, split_extension, split_path
from sayso.workspace.trash import trashed

REMOVING = (
    r"지[워우울운웠]|삭[제재]|없[애앨]|버[려리릴]|날[려리]|치[워우]|휴지|제거|폐기|파기|비[워우]|쓰레기통|ㅅㅈ"
    r"|\b(?:de?l|d[el]{2,3}[ea]?te?|r[em]{2,3}o?v|rm\b|trash|eras|wip|bin\b|rid\b|discard|toss|drop"
    r"|purg|nuk|kill|clear|dump|junk|throw|destroy|scrap|ditch|chuck|gone|zap|empt|lose|prun"
    r"|dedup|(?:can|gotta|should|must)(?: all)? go)"
)
MAKING = r"\bmak(?:e|ing)|\bcreat|만들|만든|생성"
PUTTING = r"\bput|\bplace|\bgather|\bcollect|넣어|넣고|넣은|모아|모으"
RENAMING = r"\brenam|\b(?:call|name) (?:it|them)|\bchang|바꿔|바꾸|바꾼|변경"
TIDYING = r"\borgani[sz]|\btid(?:y|ie)|\bsort|\bclean|\bgroup|정리|정돈|분류|치워"
UNDOING = r"\bundo|\brevert|\b(?:take|put|roll)\b.*\bback\b|되돌|취소|원래대로|원상|원복"
LOOKING = r"보[여자고]|알려|확인|띄워|뭐|봐|show|what|see|look|display|view"
PAGING = ("limit", "offset", "max_findings")  # "more" goes on, and no one asks for the others

WHERE_TO = Text("Where should it go?", "어디로 보낼까요?")
CONFLICTS = (
    Option(
        r"둘 ?다 ?(?:남|보관|두|놔|유지)?\S*|keep(?:ing)? both(?: \w+ (?:a )?(?:name )?clash\w*)?",
        {"on_conflict": "keep-both"},
        Text(
            "copy report.txt to Documents, keeping both",
            "report.txt를 Documents에 복사해줘, 겹치면 둘 다 남기고",
        ),
    ),
    Option(
        r"건너\S*|스킵\S*|skip\w*|(?:without|not|don'?t|never) (?:overwrit|replac)\w*|덮어\S* ?(?:말|않|마)\S*",
        {"on_conflict": "skip"},
        Text(
            "copy report.txt to Documents, skipping any that exist",
            "report.txt를 Documents에 복사해줘, 겹치면 건너뛰고",
        ),
    ),
    Option(
        r"덮어\S*|overwrit\w*|replac\w* (?=the|exist|what|it|them)",
        {"on_conflict": "replace"},
        Text(
            "copy report.txt to Documents and overwrite",
            "report.txt를 Documents에 덮어쓰기로 복사해줘",
        ),
    ),
)
SORTING = (
    Option(
        r"(?:smallest|lightest) first|작은 ?(?:순\S*|[것거] ?부터)",
        {"sort": "size", "reverse": True},
        Text("list Downloads, smallest first", "Downloads 작은 순으로 보여줘"),
    ),
    Option(
        r"(?:oldest|earliest) first|오래된 ?(?:순\S*|[것거] ?부터)",
        {"sort": "modified", "reverse": True},
        Text("list Downloads, oldest first", "Downloads 오래된 순으로 보여줘"),
    ),
    Option(
        r"by (?:file )?size|(?:big|larg)\w+ (?:first|to \w+)|(?:크기|용량|큰) ?(?:큰 ?)?(?:순\S*|별|[것거] ?부터)",
        {"sort": "size"},
        Text("list Downloads by size", "Downloads 크기순으로 보여줘"),
    ),
    Option(
        r"by (?:date(?: modified)?|(?:last )?modif\w+(?: date| time)?)|(?:newest|latest|most recent) (?:first|to \w+)|(?:수정\S* ?)?(?:최[신근]|날짜|시간|수정일?) ?(?:순\S*|[것거] ?부터)",
        {"sort": "modified"},
        Text("list Downloads, newest first", "Downloads 최신순으로 보여줘"),
    ),
    Option(
        r"(?:by name|alphabetical\w*|a(?: to |-)z)|(?:이름|가나다) ?순\S*",
        {"sort": "name"},
        Text("list Downloads sorted by name", "Downloads 이름순으로 보여줘"),
    ),
    Option(
        r"by (?:file )?(?:type|kind|extension)|(?:종류|확장자|유형) ?(?:순\S*|별)",
        {"sort": "kind"},
        Text("list Downloads sorted by type", "Downloads 종류순으로 보여줘"),
    ),
    Option(
        r"revers\w+|거꾸로|역순",
        {"reverse": True},
        Text("list Downloads in reverse order", "Downloads 역순으로 보여줘"),
    ),
)
SHEET = (
    r"(?:the )?(?:sheet|tab) (?:named |called )?(.+)|(?:the )?(\S.*?) ?(?:시트|탭|\bsheet|\btab\b)"
)
NEW_FOLDER = Slot("to", "to", "destination")


def with_extension(name: str, extension: str) -> str:
    return name if split_extension(name)[1] else name + extension


def only_one(draft: Draft) -> Entry:
    chosen = draft.chosen()
    if len(chosen) != 1:
        raise Unclear(
            tr("Which one should get that name?", "어느 것에 그 이름을 붙일까요?"), "file"
        )
    return chosen[0]


def transfer_steps(draft: Draft, command: str) -> list[Step]:
    """To a folder, under a new name, or both. A copy with neither stays beside its original."""
    values, name = draft.values, draft.values.pop("new_name", "")
    said = draft.request.all("new")
    is_a_folder = said and re.match(r"\W*(?:이?라는 )?(?:폴더|folder)", said[0].after)
    if name and "to" not in values and (is_a_folder or len(draft.chosen()) > 1):
        values["to"] = name.rstrip("/") + "/"
    elif name:
        source = only_one(draft)
        is_bare = source.kind == "folder" or split_extension(name)[1]
        name += "" if is_bare else split_extension(source.name)[1]
        folder = draft.paths.resolve(values["to"]) if "to" in values else split_path(source.path)[0]
        target = draft.paths.resolve(name) if "/" in name else child(folder, name)
        if draft.paths.view.is_folder(target) and folded(target) != folded(source.path):
            taken = tr(f"There is a folder {name} already.", f"이미 있는 폴더 이름입니다: {name}")
            raise Unclear(taken, "new")
        paths = [draft.paths.label(source.path)]
        conflict = {key: values[key] for key in values.keys() & {"on_conflict"}}
        return [make_step(command, paths=paths, to=draft.paths.label(target), **conflict)]
    elif "to" not in values:
        folders = {split_path(entry.path)[0] for entry in draft.chosen()}
        is_in_place = draft.request.says(r"duplicat|clone|a copy|복제|사본|하나 더|[떠뜨]")
        if (
            command != "cp"
            or len(folders) != 1
            or not is_in_place
            or draft.request.says(r"\bto\b|다른")
        ):
            raise Unclear(str(WHERE_TO), "to")
        values |= {"to": draft.paths.label(folders.pop()) + "/", "on_conflict": "keep-both"}
    return [draft.step(command)]


def brought_back(draft: Draft) -> list[Step] | None:
    """For files that are named: out of the trash, or else back as they were before the last plan."""
    named = [p for p in draft.request.all(*OBJECTS) if p.role != "it"]
    bounds = draft.paths.view.bounds
    gone = [
        item.path for item in trashed() if bounds.contains(item.path) and os.path.lexists(item.slot)
    ]
    last = next((e for e in journal.entries() if not e.is_undo and stands(e)), None)
    actions = journal.done_actions(last.id) if last else []
    touched = [os.fsdecode(path) for action in actions for path in (action.path, action.to) if path]
    touched = [path for path in touched if not bounds.is_trashed(path)]
    restored, undone = [], []
    for phrase in named:
        if re.fullmatch(r"#?\d{1,3}번?", phrase.plain):
            restored.append(phrase.plain.rstrip("번"))
        elif found := draft.lookup(phrase, touched) or draft.lookup(phrase, gone):
            is_set = phrase.role != "file" or draft.request.all("all") or phrase.plain.endswith("s")
            if len({split_path(path)[1] for path in found}) > 1 and not is_set:
                question = tr("Which one should come back?", "어느 것을 되살릴까요?")
                raise Unclear(question, phrase.role, phrase, [[path] for path in found])
            restored += [bounds.show(path) for path in found if path in gone]
            undone += [bounds.show(path) for path in found if path not in gone]
        else:
            restored.append(phrase.plain)
    steps = [make_step("undo", only=undone)] if undone else []
    return steps + ([draft.step("trash restore", names=restored)] if restored else []) or None
