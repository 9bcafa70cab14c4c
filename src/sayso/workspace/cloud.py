"""What a plan must say about files that a cloud drive, such as OneDrive, also keeps."""

from sayso import system
from sayso.contract.language import Text
from sayso.workspace.entry import Entry
from sayso.workspace.names import is_within
from sayso.workspace.survey import Survey

_LEAVES = Text(
    "What leaves this folder also leaves the cloud, and every other device that shares it.",
    "이 폴더에서 빠지는 파일은 클라우드와, 함께 쓰는 다른 기기에서도 사라집니다.",
)


class Cloud:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._folders = [*map(system.real_path, system.cloud_folders())]

    def note_move(self, entry: Entry, to: str) -> None:
        """Said once for each cloud drive that is left. With no `to`, it goes to the trash."""
        for top in self._folders:
            if is_within(entry.path, top) and not is_within(to, top):
                shown = top if self._survey.bounds.contains(top) else self._survey.bounds.root
                self._survey.notice("path.leaves_cloud", "warning", str(_LEAVES), shown or top)
                for inner in self._survey.with_contents(entry):
                    self._survey.note_download(inner)
