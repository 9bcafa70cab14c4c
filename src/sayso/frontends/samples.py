"""A fresh sample workspace, which leaves nothing behind."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sayso import system
from sayso.workspace.names import is_within
from sayso.workspace.scratch import scratch_folder
from sayso.workspace.trash import delete_for_good, trashed


@contextmanager
def sample_workspace() -> Iterator[str]:
    from sayso import demo

    with scratch_folder() as scratch:
        folder = os.path.join(system.real_path(scratch), "Samples")
        os.mkdir(folder)
        demo.build(Path(folder))
        try:
            yield folder
        finally:
            # Samples that were removed would otherwise stay among the user's own files.
            if removed := [item for item in trashed() if is_within(item.path, folder)]:
                delete_for_good(removed)
