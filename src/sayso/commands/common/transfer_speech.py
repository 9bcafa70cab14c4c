"""The last touches of a spoken move, copy or renaming."""

from sayso.commands.framework.speech import Draft, Unclear
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import tr
from sayso.workspace.entry import Entry
from sayso.workspace.names import child, folded, split_extension, split_path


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
    if name and "to" not in values and len(draft.chosen()) > 1 and not split_extension(name)[1]:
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
            or draft.request.says(r"\bto\b|other|else|다른")
        ):
            raise Unclear(tr("Where should it go?", "어디로 보낼까요?"), "to")
        values |= {"to": draft.paths.label(folders.pop()) + "/", "on_conflict": "keep-both"}
    elif command == "mv" and _is_there_already(draft):
        said = tr(
            "That is where it is now. Where should it go?", "이미 그곳에 있습니다. 어디로 보낼까요?"
        )
        raise Unclear(said, "to")
    return [draft.step(command)]


def _is_there_already(draft: Draft) -> bool:
    folders = {split_path(entry.path)[0] for entry in draft.chosen()}
    return folders == {draft.paths.resolve(draft.values["to"])}
