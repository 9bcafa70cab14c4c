"""Exact pictures of a folder."""

import os


def snapshot(root):
    """Every name beneath `root` with its bytes and modification time, folders included."""
    found = {}
    for path in [root, *root.rglob("*")]:
        name = path.relative_to(root).as_posix()
        if ".sayso-trash" in name:
            continue
        if path.is_symlink():
            found[name] = (os.readlink(path), None)
        else:
            found[name] = (path.read_bytes() if path.is_file() else None, path.stat().st_mtime_ns)
    return found


def contents(root):
    return {name: data for name, (data, _) in snapshot(root).items()}
