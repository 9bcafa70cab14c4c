"""The user's own words for folders and files, kept in the state folder."""

import json
import os
from pathlib import Path

from sayso.contract.state import state_file, state_folder
from sayso.workspace.bounds import Bounds
from sayso.workspace.names import folded

_FILE = "words.json"  # {"version": 1, "words": [[word, real path], ...]}


def _pairs() -> list[tuple[str, str]]:
    """None from a file that is missing or damaged."""
    try:
        stored = json.loads(Path(state_folder(), _FILE).read_bytes())["words"]
        return [(str(word), str(path)) for word, path in stored]
    except (OSError, ValueError, KeyError, TypeError):
        return []


def learned_words(bounds: Bounds) -> dict[str, str]:
    """Those that mean something in this workspace."""
    return {word: path for word, path in _pairs() if bounds.contains(path)}


def teach(bounds: Bounds, word: str, path: str | None) -> None:
    """With no `path`, the word is forgotten."""
    word = folded(word)
    pairs = [pair for pair in _pairs() if pair[0] != word or not bounds.contains(pair[1])]
    pairs += [(word, path)] if path else []
    fresh = Path(state_file(f"{_FILE}.{os.getpid()}"))
    fresh.write_text(json.dumps({"version": 1, "words": pairs}), encoding="ascii")
    fresh.replace(state_file(_FILE))
