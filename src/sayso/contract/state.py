"""Where sayso keeps its journal, trash and log."""

import os
import stat
from contextlib import suppress

from sayso import system

_FOR_OTHERS = stat.S_IRWXG | stat.S_IRWXO

TYPED_LINES = "typed-lines"  # the terminal's earlier lines


def state_folder() -> str:
    """The real path of the state folder, which may not exist yet."""
    folder = os.environ.get("SAYSO_HOME")
    if not folder:
        import platformdirs

        folder = platformdirs.user_data_dir("sayso", appauthor=False)
    return system.real_path(folder)


def private_folder(path: str) -> str:
    """Make `path` if it is missing. Either way it is for its owner alone."""
    os.makedirs(path, mode=0o700, exist_ok=True)
    keep_private(path)
    return path


def keep_private(path: str) -> None:
    """Shut others out. A link, and a folder that is meant for all as /tmp is, stay as they are."""
    with suppress(OSError):  # it is someone else's, or the disk keeps no permissions
        mode = os.lstat(path).st_mode
        if (
            system.HAS_MODES
            and mode & _FOR_OTHERS
            and not (mode & stat.S_ISVTX or stat.S_ISLNK(mode))
        ):
            os.chmod(path, stat.S_IMODE(mode) & ~_FOR_OTHERS)


def state_file(name: str) -> str:
    return os.path.join(private_folder(state_folder()), name)
