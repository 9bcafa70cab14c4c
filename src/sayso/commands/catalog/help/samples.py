"""Sentences to say, made of names that this workspace has."""

from sayso.commands.framework.speech import Speech, speeches
from sayso.workspace.kinds import endings
from sayso.workspace.names import nfc
from sayso.workspace.paths import Paths

_DOCUMENTS = endings(["documents"])


def sample_of(speech: Speech, paths: Paths) -> str:
    view = paths.view
    here = sorted(view.children(paths.cwd), key=lambda entry: entry.name)
    folders = [entry for entry in here if entry.kind == "folder" and not view.is_empty(entry)]
    near = [*here, *(inner for folder in folders[:5] for inner in view.children(folder.path))]
    files = [e.name for e in near if e.kind == "file" and e.name.lower().endswith(_DOCUMENTS)]
    folders = [
        folder for folder in folders if not files or not view.stored_name(folder.path, files[0])
    ] or folders
    return nfc(
        str(speech.sample).format(
            file=files[0] if files else "report.docx",
            folder=folders[0].name if folders else "Archive",
        )
    )


def samples(paths: Paths) -> list[str]:
    return [sample_of(speech, paths) for speech in speeches().values() if speech.is_everyday]
