"""The work of a batch: on every core, only once, and with each file's error its own."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from sayso.commands.batch import cache
from sayso.commands.framework.context import Context
from sayso.contract.batch import in_parallel
from sayso.contract.errors import Cancelled, InputError, SaysoError
from sayso.contract.language import current_language
from sayso.contract.report import Finding
from sayso.documents.model import Source
from sayso.workspace.entry import Entry


class _Job(Hashable, Protocol):
    @property
    def source(self) -> Source: ...


class FileJob(NamedTuple):
    """A job that is only its file."""

    source: Source


class _Answer(Protocol):
    @property
    def failed(self) -> bool: ...


Settings = TypeVar("Settings", bound=Hashable)
Job = TypeVar("Job", bound=_Job)
Answer = TypeVar("Answer", bound=_Answer)


def make_all(
    work: Callable[[Settings, Job, str], Answer],
    settings: Settings,
    jobs: Sequence[Job],
    context: Context,
    *,
    label: str,
    seconds: float,
) -> list[tuple[Answer, str]]:
    """For each job, what `work` answers and the scratch path that it was given to write to.

    The answer must depend only on the settings, the job and its file, and is not to be changed.
    One that `failed` is tried again next time. `seconds` is a rough guess for all the jobs.
    """

    def run(tasks: list[tuple[Job, str]]) -> Iterable[Answer]:
        share = len(tasks) / max(len(jobs), 1)
        return in_parallel(partial(_run, work, settings), tasks, label, seconds * share)

    return _make(run, (work, settings), jobs, context)


def make_together(
    work: Callable[[Settings, list[tuple[Job, str]]], Iterable[Answer]],
    settings: Settings,
    jobs: Sequence[Job],
    context: Context,
) -> list[tuple[Answer, str]]:
    """As `make_all`, for `work` that takes all the jobs at once, each with its scratch path."""
    return _make(partial(work, settings), (work, settings), jobs, context)


def _make(
    run: Callable[[list[tuple[Job, str]]], Iterable[Answer]],
    what: Hashable,
    jobs: Sequence[Job],
    context: Context,
) -> list[tuple[Answer, str]]:
    batch_key = (what, current_language())
    known, scratch = cache.recall(batch_key), cache.Scratch()
    keys = [(job, cache.identity(job.source.path)) for job in jobs]
    batch: cache.Batch = {
        key: known[key] for key in keys if key in known and not known[key].answer.failed
    }
    tasks = {key: (key[0], scratch.path()) for key in keys if key not in batch}
    for (key, (_, path)), answer in zip(tasks.items(), run([*tasks.values()]), strict=True):
        batch[key] = cache.Kept(answer, path, scratch)
    cache.keep(batch_key, batch)
    first = len(context.view.staged)
    context.view.on_close(partial(_release, batch_key, batch, context, first))
    return [(batch[key].answer, batch[key].path) for key in keys]


def _run(
    work: Callable[[Settings, Job, str], Answer], settings: Settings, task: tuple[Job, str]
) -> Answer:
    return work(settings, *task)


def _release(key: Hashable, batch: object, context: Context, first: int) -> None:
    """Until now the view has held `batch`. Once the outputs are on disk, nothing needs it."""
    output = next((one for one in context.view.staged[first:] if one.change.kind == "write"), None)
    now = output and Entry(output.change.path, "", "file", output.change.path)
    if not (output and now) or (now.status and now.stamp != output.stamp):
        cache.forget(key)


class Failures:
    """The errors of single files, which the rest of a batch goes on after."""

    def __init__(self) -> None:
        self._errors: list[SaysoError] = []

    @contextmanager
    def of(self, source: Source) -> Iterator[None]:
        try:
            yield
        except Cancelled:
            raise
        except SaysoError as error:
            if not error.location.startswith(source.name):
                error.location = source.name
            self._errors.append(error)

    def findings(self, *, made: int) -> list[Finding]:
        """If nothing was `made`, it is an error of the command's, unless several files are bad."""
        errors = self._errors
        if errors and not made and not (errors[1:] and isinstance(errors[0], InputError)):
            raise errors[0]
        return [error.finding() for error in errors]
