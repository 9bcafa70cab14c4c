"""The conversation of `ask --continue`, kept between processes for an hour, for its owner alone."""

import json
import os
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from sayso.contract.errors import Stale
from sayso.contract.state import private_folder, state_folder
from sayso.session import previews
from sayso.session.conversation import Conversation, Topic

KEPT_SECONDS = 3_600


def _file(workspace: str) -> Path:
    name = sha256(os.fsencode(workspace)).hexdigest()[:32]
    return Path(state_folder(), "conversations", f"{name}.json")


def keep(workspace: str, conversation: Conversation) -> None:
    """A full disk only costs the next line its context."""
    file = _file(workspace)
    with suppress(OSError):
        private_folder(state_folder())
        private_folder(str(file.parent))
        _forget_old(file.parent)
        fresh = file.with_suffix(f".{os.getpid()}")
        fresh.touch(mode=0o600)
        fresh.write_text(json.dumps(msgspec.to_builtins(conversation)), encoding="ascii")
        fresh.replace(file)


def kept(workspace: str) -> Conversation | None:
    file = _file(workspace)
    with suppress(OSError, ValueError, msgspec.ValidationError):
        _forget_old(file.parent)
        conversation = msgspec.convert(json.loads(file.read_bytes()), Conversation)
        if conversation.topic.status == "waiting" and not _still_waits(conversation.topic.plan_id):
            conversation.topic = Topic()  # `confirm` has run it meanwhile
        return conversation
    return None


def _still_waits(plan_id: str) -> bool:
    try:
        previews.find(plan_id)
    except Stale:
        return False
    return True


def _forget_old(folder: Path) -> None:
    for file in folder.iterdir():
        if time.time() - file.stat().st_mtime > KEPT_SECONDS:
            file.unlink(missing_ok=True)
