"""Where sayso keeps its journal, trash and log."""

import os


def state_folder() -> str:
    """The real path of the state folder, which may not exist yet."""
    folder = os.environ.get("SAYSO_HOME")
    if not folder:
        import platformdirs

        folder = platformdirs.user_data_dir("sayso", appauthor=False)
    return os.path.realpath(folder)


def private_folder(path: str) -> str:
    """Make `path` if it is missing, for its owner alone."""
    os.makedirs(path, mode=0o700, exist_ok=True)
    return path


def state_file(name: str) -> str:
    return os.path.join(private_folder(state_folder()), name)
