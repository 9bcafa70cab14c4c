"""LibreOffice, with a profile of its own: the user's open windows and settings are not touched."""

import os
import shutil
from pathlib import Path

from sayso.tools.to_pdf.running import Converter

_PLACES = (
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"%ProgramFiles%\LibreOffice\program\soffice.com",
)
# No macro runs, and nothing that a document links to is fetched, from the disk or the network.
_SETTINGS = (
    ("Office.Common/Security/Scripting", "DisableMacrosExecution", "true"),
    ("Office.Common/Security/Scripting", "MacroSecurityLevel", "3"),
    ("Office.Common/Security/Scripting", "BlockUntrustedRefererLinks", "true"),
    ("Office.Common/Security/Scripting", "DisableActiveContent", "true"),
    ("Office.Writer/Content/Update", "Link", "0"),  # "never" has another number in each
    ("Office.Calc/Content/Update", "Link", "1"),
)


def _program() -> str | None:
    return next(filter(None, (shutil.which(os.path.expandvars(one)) for one in _PLACES)), None)


def _command(folder: Path, copies: list[Path]) -> list[str]:
    user = folder / "profile" / "user"
    user.mkdir(parents=True, exist_ok=True)
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}" oor:op="fuse">'
        f"<value>{value}</value></prop></item>"
        for path, name, value in _SETTINGS
    )
    (user / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    )
    return [
        _program() or "soffice",
        f"-env:UserInstallation={user.parent.as_uri()}",
        *("--headless", "--norestore", "--convert-to", "pdf", "--outdir", str(folder / "out")),
        *map(str, copies),
    ]


LIBREOFFICE = Converter(
    "LibreOffice",
    ("docx", "doc", "rtf", "text", "xlsx", "xls", "pptx", "ppt"),
    lambda: _program() is not None,
    _command,
)
