"""A step's conditions in plain words, each with the values that remove it or turn it round."""

from collections.abc import Iterator
from typing import NamedTuple

from sayso.commands.framework.step import Step
from sayso.commands.selection.arguments import RANKS, UNSET, Selection
from sayso.commands.selection.wording import condition_in_words
from sayso.contract.language import Text, tr
from sayso.session.restating import Values, with_values

_PAIRS = [
    ("older_than", "newer_than"),
    ("larger_than", "smaller_than"),
    ("kind", "except_kind"),
    ("contains", "lacks"),
    ("name", "exclude"),
    *((rank, f"except_{rank}") for rank in RANKS),
]
_OPPOSITES = dict(_PAIRS) | {other: one for one, other in _PAIRS}
_TYPES = {
    "folders": Text("folders only", "폴더만"),
    "all": Text("files and folders", "파일과 폴더"),
}


class Condition(NamedTuple):
    """`removed` and `flipped` are values for the step's arguments, or None if it cannot be."""

    step: int
    name: str
    label: str
    removed: Values | None
    flipped: Values | None

    @property
    def id(self) -> str:
        return f"{self.step + 1}.{self.name}"


def conditions_of(steps: list[Step]) -> Iterator[Condition]:
    for at, step in enumerate(steps):
        if not (isinstance(selection := step.arguments, Selection) and step.may_change_files):
            continue
        for name in selection.filters:
            if (name, selection.type) != ("type", "files"):
                label = _label(selection, name)
                yield Condition(at, name, label, _removed(selection, name), _flip(selection, name))
        if (is_deep := _looks_in_subfolders(step)) is not None:
            answer = tr("yes", "포함") if is_deep else tr("no", "제외")
            label = tr(f"subfolders: {answer}", f"하위 폴더: {answer}")
            yield Condition(at, "recursive", label, None, {"recursive": not is_deep})
        if selection.hidden:
            label = tr("hidden files too", "숨김 파일 포함")
            yield Condition(at, "hidden", label, {"hidden": False}, None)


def _label(selection: Selection, name: str) -> str:
    if name == "type":
        return str(_TYPES[selection.type or "all"])
    if (rank := name.removeprefix("except_")) != name and rank in RANKS:
        spared = condition_in_words(Selection(**{rank: getattr(selection, name)}), rank)
        return tr(f"all but {spared}", f"{spared} 제외")
    return condition_in_words(selection, name).removeprefix("that are ")


def _removed(selection: Selection, name: str) -> Values:
    """With no condition left, a named folder would itself be what is moved or removed."""
    return {name: UNSET[name]} | ({"type": "files"} if selection.filters == [name] else {})


def _flip(selection: Selection, name: str) -> Values | None:
    value, other = getattr(selection, name), _OPPOSITES.get(name)
    if name == "empty":
        return {name: not value}
    if name == "type":
        return {name: "files"} if value == "folders" else None
    has_paths = name == "exclude" and any("/" in text for text in value)
    if other is None or other in selection.filters or has_paths:
        return None
    return {name: UNSET[name], other: value}


def _looks_in_subfolders(step: Step) -> bool | None:
    """Each command has its own default, which its sentence states. None if it is no question."""
    deep, flat = (with_values(step, {"recursive": way}).explanation for way in (True, False))
    return None if deep == flat else step.explanation == deep
