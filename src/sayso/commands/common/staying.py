"""The files that tidying leaves where they are, as moving them would break something."""

from sayso.contract.language import tr
from sayso.workspace.entry import Entry
from sayso.workspace.locks import OwnerFiles, is_owner_file
from sayso.workspace.names import split_extension
from sayso.workspace.view import View

_SHORTCUTS = (".lnk", ".url", ".webloc", ".website", ".desktop", ".appref-ms")
_UNFINISHED = (".crdownload", ".part", ".partial", ".download", ".opdownload")
_WEB_PAGES = (".html", ".htm")


def movable(entries: list[Entry], view: View, *, shortcuts: bool = False) -> list[Entry]:
    """`entries` without those that stay, each of which gets a note. `shortcuts` lets those go."""
    owner_files, going = OwnerFiles(), []
    for entry in entries:
        if entry.is_clutter:
            continue
        if reason := _reason_to_stay(entry, view, owner_files, shortcuts):
            message = tr(f"Left in place: {reason}.", f"그대로 두었습니다: {reason}")
            view.notice("path.skipped", "info", message, entry.path)
        else:
            going.append(entry)
    return going


def _reason_to_stay(entry: Entry, view: View, owner_files: OwnerFiles, shortcuts: bool) -> str:
    name = entry.name.lower()
    if entry.kind == "link" or (name.endswith(_SHORTCUTS) and not shortcuts):
        return tr("a shortcut", "바로 가기")
    # Firefox holds the final name with an empty file until the download ends.
    if name.endswith(_UNFINISHED) or (not entry.size and view.entry(f"{entry.path}.part")):
        return tr("an unfinished download", "다 내려받지 않은 파일")
    if is_owner_file(name) or name.startswith(".~lock."):
        return tr("Office's mark that a document is open", "문서가 열려 있다는 Office의 표시")
    if entry.origin and owner_files.claim(entry.origin):
        return tr("it seems to be open in a program", "프로그램에서 열려 있는 것 같은 문서")
    if name.endswith(_WEB_PAGES) and view.is_folder(f"{split_extension(entry.path)[0]}_files"):
        return tr("a saved web page, which needs its folder", "옆의 폴더가 있어야 열리는 웹 페이지")
    return ""
