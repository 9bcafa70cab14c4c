"""A selection in plain words, for a step's explanation."""

from sayso.commands.selection import Selection
from sayso.contract.language import Text, tr

_CONDITIONS = {
    "kind": Text("kind {}", "종류 {}"),
    "name": Text("named {}", "이름 {}"),
    "exclude": Text("except {}", "{} 제외"),
    "except_kind": Text("not {}", "{} 제외"),
    "larger_than": Text("over {}", "{} 초과"),
    "smaller_than": Text("under {}", "{} 미만"),
    "older_than": Text("older than {}", "{} 이전"),
    "newer_than": Text("newer than {}", "{} 이후"),
    "contains": Text("containing {}", "내용에 {} 있음"),
    "lacks": Text("not containing {}", "내용에 {} 없음"),
    "newest": Text("the {} newest", "최근 {}개"),
    "oldest": Text("the {} oldest", "오래된 {}개"),
    "largest": Text("the {} largest", "큰 것 {}개"),
    "smallest": Text("the {} smallest", "작은 것 {}개"),
}
_THINGS = {
    None: Text("files", "파일"),
    "files": Text("files", "파일"),
    "folders": Text("folders", "폴더"),
    "all": Text("files and folders", "파일과 폴더"),
}


def listed(names: list[str], most: int = 3) -> str:
    more = len(names) - most
    return ", ".join(names[:most]) + (tr(f" and {more} more", f" 외 {more}개") if more > 0 else "")


def in_words(selection: Selection, *, inside: bool = False) -> str:
    """`inside` is for a command that looks in the named folders even without a filter."""
    place = listed(selection.paths) or tr("this folder", "현재 폴더")
    if not (selection.filters or inside):
        return place
    conditions = [
        str(wording).format(listed(value) if isinstance(value, list) else value)
        for name, wording in _CONDITIONS.items()
        if (value := getattr(selection, name))
    ]
    if selection.empty is not None:
        conditions.append(tr("empty", "빈 것") if selection.empty else tr("not empty", "비지 않음"))
    if selection.recursive:
        conditions.append(tr("subfolders too", "하위 폴더 포함"))
    detail = f" ({', '.join(conditions)})" if conditions else ""
    things = _THINGS[selection.type]
    return tr(f"the {things} in {place}{detail}", f"{place}의 {things}{detail}")
