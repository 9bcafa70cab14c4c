"""The files of a folder that a word did not pick, which are asked about or named."""

from sayso.commands.framework.request import Phrase
from sayso.commands.framework.speech import Unclear, Values
from sayso.commands.selection import wording
from sayso.contract.language import tr
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.clauses import makes_files
from sayso.planning.builtin.picking import Picker
from sayso.workspace.locks import is_owner_file
from sayso.workspace.names import split_extension, split_path


def also_described(phrase: Phrase, paths: list[str], values: Values, picker: Picker) -> list[str]:
    """A word for any document may mean a folder's others of that kind, whatever they are called."""
    if len(picker.places) != 1 or not lexicon.has("any_document", phrase.plain):
        return []
    kinds = {split_extension(path)[1] for path in paths}
    inside = _in_the_place(values, picker)
    return [path for path in inside if path not in paths and split_extension(path)[1] in kinds]


def the_rest(paths: list[str], values: Values, picker: Picker) -> list[str]:
    """What is made of many files does not show which of a folder's it lacks."""
    if not makes_files(picker.request) or len(picker.places) != 1:
        return []
    inside = _in_the_place(values, picker)
    taken = set(paths)
    return [p for p in inside if p not in taken and not is_owner_file(split_path(p)[1])]


def all_instead(phrase: Phrase, values: Values, picker: Picker) -> Unclear | None:
    """A word that is in no name may say what the folder's files are."""
    inside = the_rest([], values, picker)
    question = tr(
        f'No file there is named like "{phrase.plain}". Shall I take them all?',
        f'이름이 "{phrase.plain}"에 맞는 파일은 없습니다. 그 폴더의 파일 전부로 할까요?',
    )
    return Unclear(question, phrase.role, phrase, [inside]) if len(inside) > 1 else None


def tell_of_the_rest(phrase: Phrase, paths: list[str], values: Values, picker: Picker) -> None:
    if rest := the_rest(paths, values, picker):
        names = wording.listed([split_path(path)[1] for path in rest])
        picker.scope.notes.append(
            tr(
                f'Left out, as they are not named like "{phrase.plain}" ({len(rest):,}): {names}',
                f'이름이 "{phrase.plain}"에 맞지 않아 뺐습니다 ({len(rest):,}개): {names}',
            )
        )


def _in_the_place(values: Values, picker: Picker) -> list[str]:
    return picker.paths(picker.in_place(values or {"type": "files"}))
