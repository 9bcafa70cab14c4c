"""A selection in plain words, for a step's explanation. They are for people who know no shell."""

import re
from collections.abc import Iterator

from sayso.commands.common.templates import in_words as fact_in_words
from sayso.commands.selection.arguments import Selection
from sayso.contract.language import Text, counted, josa, particle, tr
from sayso.workspace.amounts import day_in_words, parse_age
from sayso.workspace.globs import is_glob
from sayso.workspace.kinds import kind_in_words
from sayso.workspace.names import split_extension

_PLACES = {
    ".": Text("this folder", "현재 폴더"),
    "..": Text("the folder above", "상위 폴더"),
    "": Text("the top folder", "최상위 폴더"),
    "~": Text("the home folder", "홈 폴더"),
}
_THINGS = {
    "files": Text("files", "파일"),
    "folders": Text("folders", "폴더"),
    "all": Text("files and folders", "파일과 폴더"),
}
_RANKS = {
    "newest": Text("newest", "가장 최근"),
    "oldest": Text("oldest", "가장 오래된"),
    "largest": Text("largest", "가장 큰"),
    "smallest": Text("smallest", "가장 작은"),
}
# A Korean clause ends one way when another follows and another way before its noun: `크고|큰`.
_CLAUSES = {
    "name": Text("with {0} in the name", "이름에 {0}{1} 있고|있는"),
    "older_than": Text("older than {0}", "수정한 지 {0}{1} 넘고|넘은"),
    "dated_older_than": Text("{2} more than {0} ago", "{2} {0}보다 오래되고|오래된"),
    "dated_newer_than": Text("{2} in the last {0}", "{2} 최근 {0} 이내이고|이내인"),
    "dated_before": Text("{2} before {0}", "{2} {0} 이전이고|이전인"),
    "dated_since": Text("{2} {0} or later", "{2} {0} 이후이고|이후인"),
    "dated_today": Text("{2} {0}", "{2} {0} 날짜이고|날짜인"),
    "newer_than": Text("changed in the last {0}", "최근 {0} 안에 수정했고|수정한"),
    "before": Text("changed before {0}", "{0} 이전에 수정했고|수정한"),
    "since": Text("changed {0} or later", "{0} 이후에 수정했고|수정한"),
    "today": Text("changed {0}", "{0} 수정했고|수정한"),
    "larger_than": Text("larger than {0}", "{0}보다 크고|큰"),
    "smaller_than": Text("smaller than {0}", "{0}보다 작고|작은"),
    "contains": Text("that mention {0}", "내용에 {0}{1} 있고|있는"),
    "lacks": Text("that do not mention {0}", "내용에 {0}{1} 없고|없는"),
    "where": Text("where {0}", "{0} 조건에 맞고|맞는"),
    "empty": Text("that are empty", "비어 있고|있는"),
    "filled": Text("that are not empty", "비어 있지 않고|않은"),
    "except": Text("except {0}", "{0}{1} 아니고|아닌"),
}


def listed(names: list[str], most: int = 3) -> str:
    more = len(names) - most
    return ", ".join(names[:most]) + (tr(f" and {more} more", f" 외 {more}개") if more > 0 else "")


def place_in_words(typed: str) -> str:
    path = typed.rstrip("/")
    return str(_PLACES.get(path, path))


def in_words(selection: Selection, *, inside: bool = False, deep: bool = False) -> str:
    """`inside` is for a command that looks in the named folders even without a filter.

    `deep` is for one that looks in subfolders unless told not to.
    """
    picked = _picked_in_words(selection, inside, deep)
    if not selection.omit:
        return picked
    names = listed([path.rstrip("/").rpartition("/")[2] or path for path in selection.omit])
    return tr(f"{picked} (without {names})", f"{josa(names, '을/를')} 뺀 {picked}")


def _picked_in_words(selection: Selection, inside: bool, deep: bool) -> str:
    paths = selection.paths or ["."]
    are_folders = not any(is_glob(path) or split_extension(path)[1] for path in paths)
    named = listed([*map(place_in_words if are_folders else _named, paths)])
    if not (selection.filters or (inside and are_folders)):
        return named
    if are_folders and (deep if selection.recursive is None else selection.recursive):
        named = tr(f"{named} (subfolders too)", f"{named}(하위 폴더 포함)")
    things = _things(selection, "files" if are_folders else None)
    clauses = _joined(list(_conditions(selection)), selection.other_date)
    english = f"{things} {'in' if are_folders else 'among'} {named}" if things else named
    korean = f"{named}{'의' if are_folders else ' 가운데'} {things}" if things else named
    korean += f" 중 {clauses} 것" if clauses else ""
    for name, rank in _RANKS.items():
        if count := getattr(selection, name):
            english = (
                f"the {rank} of the {english}" if count == 1 else f"the {count} {rank} {english}"
            )
            korean += f"{'에서' if clauses else ' 중'} {rank} {count}개"
    english = f"{english} {clauses}".rstrip()
    if spared := [_rank_in_words(r, n) for r in _RANKS if (n := getattr(selection, f"except_{r}"))]:
        english += f" (all but {' and '.join(spared)})"
        korean += f"{'에서' if clauses else ' 중'} {josa(', '.join(spared), '을/를')} 뺀 나머지"
    if selection.other_date and not (selection.older_than or selection.newer_than):
        basis = condition_in_words(selection, "dated")
        english, korean = f"{english} ({basis})", f"{basis}으로 {korean}"
    return tr(english, korean)


def condition_in_words(selection: Selection, name: str) -> str:
    """One condition of `selection`, by the name of its field."""
    value = getattr(selection, name)
    if name in _RANKS:
        return _rank_in_words(name, value)
    if name == "kind":
        return _files_of(value)
    if name == "dated":
        return tr(f"by the date: {value}", f"{fact_in_words(value)} 기준")
    return _joined(list(_conditions(Selection(**{name: value}))), selection.other_date) + tr(
        "", " 것"
    )


def _rank_in_words(rank: str, count: int) -> str:
    english = f"the {rank}" if count == 1 else f"the {count:,} {rank}"
    return tr(english, f"{_RANKS[rank]} {count:,}개")


def _named(path: str) -> str:
    """A name as it is, and a glob as what it stands for."""
    folder, slash, name = path.rpartition("/")
    simple = re.fullmatch(r"\*(\.\w+)?", name)
    if not simple or is_glob(folder):
        matching = tr(f"items matching {path}", f"{path}에 맞는 항목")
        return matching if is_glob(path) else place_in_words(path)
    place = place_in_words(folder + slash or ".")
    things = _files_of([simple[1]]) if simple[1] else tr("everything", "모든 항목")
    return tr(f"{things} in {place}", f"{place}의 {things}")


def _things(selection: Selection, usual: str | None) -> str:
    if selection.kind and selection.type != "folders":
        return _files_of(selection.kind)
    return str(_THINGS[things]) if (things := selection.type or usual) else ""


def _files_of(kinds: list[str]) -> str:
    words = [kind_in_words(word) for kind in kinds for word in kind.split(",")]
    return tr(f"{' and '.join(words)} files", f"{', '.join(words)} 파일")


def _conditions(selection: Selection) -> Iterator[tuple[str, str]]:
    """Each condition's key in `_CLAUSES`, and its value in words."""
    if selection.name:
        yield "name", _quoted([name.removeprefix("=") for name in selection.name])
    for name, dated in (("older_than", "before"), ("newer_than", "since")):
        if age := parse_age(moment := getattr(selection, name)):
            number, unit = age
            yield name, tr(counted(number, unit.name.en), f"{number:,}{unit.name.ko}")
        elif moment:
            day = day_in_words(moment)
            yield "today" if (dated, day) == ("since", day_in_words("today")) else dated, day
    for name in ("larger_than", "smaller_than"):
        if size := getattr(selection, name):
            yield name, size.upper()
    for name in ("contains", "lacks"):
        if texts := getattr(selection, name):
            yield name, _quoted(texts)
    if selection.where:
        yield "where", selection.where.replace("`", "")
    if selection.empty is not None:
        yield "empty" if selection.empty else "filled", ""
    if selection.exclude:
        yield "except", _quoted([name.removeprefix("=") for name in selection.exclude])
    if selection.except_kind:
        yield "except", _files_of(selection.except_kind)


def _quoted(texts: list[str]) -> str:
    return listed([f'"{text}"' for text in texts])


def _joined(conditions: list[tuple[str, str]], date: str) -> str:
    """`date` is the fact that a period goes by, if not the last change."""
    is_a_verb = date in ("taken", "downloaded", "received")
    subject = tr(date if is_a_verb else f"with {date}", josa(fact_in_words(date), "이/가"))
    clauses = []
    for number, (name, value) in enumerate(conditions, 1):
        ending = r"\2" if number == len(conditions) else r"\1"
        clause = _CLAUSES.get(f"dated_{name}" if date else name, _CLAUSES[name])
        wording = re.sub(r"(\S+)\|(\S+)", ending, str(clause))
        clauses.append(wording.format(value, particle(value, "이/가"), subject))
    return tr(", ", " ").join(clauses)
