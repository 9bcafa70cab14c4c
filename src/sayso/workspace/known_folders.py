"""The user's Desktop, Downloads, Documents and Pictures, where the system says that they are."""

import os

from sayso import system
from sayso.contract.language import Text

LABELS = {
    "desktop": Text("Desktop", "바탕 화면"),
    "downloads": Text("Downloads", "다운로드"),
    "documents": Text("Documents", "문서"),
    "pictures": Text("Pictures", "사진"),
}


def known_folder(name: str) -> str | None:
    """Its real path, if it exists. OneDrive or a company may have moved it out of the home."""
    import platformdirs

    folder = system.real_path(getattr(platformdirs, f"user_{name}_dir")())
    return folder if os.path.isdir(folder) else None
