"""From a span to the file or folder that it means. When two fit, it asks."""

import os
import re
from typing import Literal

from sayso.contract.errors import Missing, Refused
from sayso.contract.language import tr
from sayso.planning.builtin.clause import Span
from sayso.planning.builtin.labels import CHANGING
from sayso.planning.builtin.matching import Fit, Match, matches
from sayso.planning.builtin.places import Pointer, pointer
from sayso.planning.builtin.quantities import count_in
from sayso.planning.builtin.scene import Ambiguous, Scene, Unclear
from sayso.workspace.bounds import outside
from sayso.workspace.changes import Copy, Move
from sayso.workspace.names import folded, is_within, split_extension
from sayso.workspace.paths import Paths

Want = Literal["file", "folder", "any"]

_MAX_OPTIONS = 8
_NOT_A_PLACE_HERE = re.compile(r"(?<!~)\$[\w{(]|%\w+%|://|^[\w.-]+@[\w.-]+(:|$)|^\w{2,}:[/~]")


def check_local(text: str) -> None:
    if _NOT_A_PLACE_HERE.search(text):
        raise Refused(
            tr(
                f"sayso knows no variables or other machines: {text}",
                f"변수나 다른 컴퓨터는 다룰 수 없습니다: {text}",
            ),
            tr(
                "Name a file or folder in the workspace.",
                "작업 공간 안의 파일이나 폴더를 말해 주세요.",
            ),
        )


def folder_of(scene: Scene, span: Span, within: str | None = None) -> str:
    return ground(scene, span, "folder", within)[0]


def ground(
    scene: Scene, span: Span, want: Want = "any", within: str | None = None, *, many: bool = False
) -> list[str]:
    """One path or, with `many`, all that fit equally well."""
    if span.start in scene.pins:
        return scene.pins[span.start]
    text = span.plain
    if want == "any":
        want = "folder" if span.says_folder else "file" if span.says_file else "any"
    base = Paths(scene.paths.view, within or scene.paths.cwd)
    pointed = pointer(text)
    is_a_name = text.isascii() and text[0].isalnum() and base.view.stored_name(base.cwd, text)
    if pointed and not is_a_name:
        return [_pointed_at(scene, pointed, text)]
    if "/" in text or "\\" in text or _NOT_A_PLACE_HERE.search(text):
        return [_by_path(scene, base, text, want)]
    found = _candidates(scene, span, want, base, confined=within is not None)
    if not found:
        raise _missing(scene, span, base)
    best = _nearest_scope(found, base.cwd) if many else _best(scene, text, found, base.cwd, want)
    if len(best) > 1 and not many:
        raise _which(scene, span, [match.path for match in best])
    if scene.clause.intent in CHANGING and _is_a_stretch(scene, span, best[0], base.cwd, want):
        raise _which(scene, span, [match.path for match in best])
    return [match.path for match in best]


def _pointed_at(scene: Scene, pointed: Pointer, text: str) -> str:
    cwd, bounds = scene.paths.cwd, scene.paths.view.bounds
    if pointed == "up":
        return scene.paths.folder("/".join([".."] * min(count_in(text) or 1, 20)))
    if pointed in ("root", "everywhere"):
        return scene.top
    if pointed == "home":
        if bounds.contains(bounds.home):
            return bounds.home
        if scene.is_folder(home := os.path.join(scene.top, "home")):
            return home
        raise outside(text)
    if pointed == "there" and not scene.referent.folder:
        raise Unclear(tr(f'Which folder is "{text}"?', f'"{text}"가 어느 폴더인가요?'))
    return scene.referent.folder if pointed == "there" else cwd


def _by_path(scene: Scene, base: Paths, text: str, want: Want) -> str:
    check_local(text)
    typed = text.replace("\\", "/") if text[1:2] != ":" and text[:2] != "\\\\" else text
    try:
        return base.folder(typed) if want == "folder" else base.existing(typed, follow=False).path
    except Missing:
        # The same path in another case, or from some folder further up.
        ending = os.sep + folded(typed.strip("./")).replace("/", os.sep)
        named = scene.names.called(os.path.basename(ending))
        found = [path for path in named if folded(path).endswith(ending)]
        anchored = typed.startswith("/") and found != [scene.top + p[-len(ending) :] for p in found]
        if len(found) != 1 or anchored or typed.startswith(".."):
            raise
        return found[0]


def _spellings(span: Span) -> list[str]:
    """The span, and what it may have been before the model cut it a word or a particle short."""
    text = span.plain
    following = re.match(r"\s?(?:폴더|파일|folder|files?)|[가-힣]", span.request[span.end :], re.I)
    trimmed = re.sub(r"(?<=..)(?:[을를은는이가도만에로랑와과의]|으로|에서|이랑)$", "", text)
    return [*([text + following[0]] if following else []), *([trimmed] * (trimmed != text))]


def _candidates(
    scene: Scene, span: Span, want: Want, base: Paths, *, confined: bool
) -> list[Match]:
    view, text = base.view, span.plain
    made = [
        change.to if isinstance(change, Move | Copy) else change.path
        for change in (item.change for item in view.staged[-_MAX_OPTIONS * 8 :])
    ]
    if view.stored_name(base.cwd, text):
        made.append(base.resolve(text))

    def usable(spoken: str, least: Fit, wanted: Want) -> list[Match]:
        return [
            match
            for match in matches(spoken, scene.names, made, scene.top)
            if match.fit >= least
            and (entry := view.entry(match.path))
            and wanted in ("any", "folder" if entry.kind == "folder" else "file")
            and (not confined or (is_within(match.path, base.cwd) and match.path != base.cwd))
        ]

    found = usable(text, Fit.TYPO, want)
    for spelling in _spellings(span):
        longer = len(spelling) > len(text)
        least = Fit.WHOLE if longer else Fit.PART
        if (longer or not found) and (whole := usable(spelling, least, want)):
            return whole
    # People call a folder 파일 too, but never a file 폴더.
    return found or (usable(text, Fit.WHOLE, "any") if want == "file" else [])


def _nearest_scope(found: list[Match], base: str) -> list[Match]:
    local = [match for match in found if os.path.dirname(match.path) == base]
    return sorted(local or [match for match in found if is_within(match.path, base)] or found)


def _best(scene: Scene, spoken: str, found: list[Match], base: str, want: Want) -> list[Match]:
    """The matches that nothing else beats."""
    careful = scene.clause.intent in CHANGING and want != "folder"
    local = [match for match in found if os.path.dirname(match.path) == base]
    whole = [match for match in found if match.fit >= Fit.TRANSLATED]
    if local_whole := [match for match in local if match in whole]:
        fit = max(match.fit for match in local_whole)
        if not careful:
            return [match for match in local_whole if match.fit == fit]
        if fit == Fit.TRANSLATED:  # a translation does not beat the word itself
            literal = (m for m in found if folded(spoken) in folded(os.path.basename(m.path)))
            rivals = {*local, *literal, *(match for match in whole if match.fit > fit)}
            return sorted(match for match in rivals if match.fit >= Fit.PART)
        # Nor does a folder `보고서` beat `보고서.txt`.
        return sorted(match for match in local if match.fit >= Fit.WHOLE)
    if want == "folder" and (here := [match for match in whole if match.path == base]):
        return here
    if local and not (whole and want == "folder"):
        return sorted(local + [match for match in whole if careful and match.fit >= Fit.WHOLE])
    fit = max(match.fit for match in found)
    best = sorted(match for match in found if match.fit >= min(fit, Fit.WHOLE))
    if want == "folder" and whole:
        # A folder that one would meet on the way up is the one that people mean.
        on_the_way = [match for match in best if is_within(base, os.path.dirname(match.path))]
        return on_the_way if len(on_the_way) == 1 else _nearest_scope(best, base)
    return _nearest_scope(best, base)


def _is_a_stretch(scene: Scene, span: Span, match: Match, base: str, want: Want) -> bool:
    """Whether the match is too loose or too far off to change anything on its strength alone."""
    removes = scene.clause.intent in ("rm", "overwrite")
    if os.path.dirname(match.path) != base and not scene.names.complete:
        return True
    if removes and span.is_quoted and match.fit < Fit.WHOLE:
        return True
    if match.fit <= Fit.LOOSE:
        return removes and not (span.role == "in" and scene.clause.all("file"))
    if removes and match.fit < Fit.WHOLE and scene.is_folder(match.path) and want != "folder":
        return True  # "계약서" is no reason to remove all of `Contracts`
    return removes and match.fit == Fit.PART and not is_within(match.path, base)


def _which(scene: Scene, span: Span, paths: list[str]) -> Ambiguous:
    options = {scene.paths.label(path): [path] for path in paths[:_MAX_OPTIONS]}
    if len(paths) > 1 and span.role == "file" and len({*map(os.path.dirname, paths)}) == 1:
        options[tr(f"All {len(paths)} of them", f"{len(paths)}개 모두")] = paths
    question = tr(f'Which do you mean by "{span.plain}"?', f'"{span.plain}": 어느 것인가요?')
    return Ambiguous(question, span, options)


def _missing(scene: Scene, span: Span, base: Paths) -> Exception:
    text = span.plain
    near = [scene.paths.resolve(label) for label in scene.paths.near(base.resolve(text))]
    stem, extension = split_extension(text)
    if extension:
        near += [match.path for match in matches(stem, scene.names, [], scene.top)[:3]]
    for word in [] if near else text.split()[1:]:
        near += [match.path for match in scene.matching(word)[:3]]
    if span.role != "file":
        near = [path for path in near if scene.is_folder(path)]
    options = {scene.paths.label(path): [path] for path in near}
    if span.role == "to" and scene.clause.intent != "cd":
        options[tr(f"Make a new folder {text}", f"{text} 폴더를 새로 만들기")] = [
            base.resolve(text)
        ]
    return Ambiguous(
        tr(f'I cannot find "{text}".', f"찾을 수 없습니다: {text}"), span, options, unknown=True
    )
