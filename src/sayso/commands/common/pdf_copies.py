"""PDFs of office documents, made once for all the rehearsals of a plan."""

from collections.abc import Iterable, Sequence

from sayso.commands.batch.running import FileJob, make_together
from sayso.commands.framework.context import Context
from sayso.documents.model import Source
from sayso.tools.made import Made


def pdfs_of(sources: Sequence[Source], context: Context, *, allow_loss: bool = False) -> list[Made]:
    if not sources:
        return []
    jobs = [FileJob(source) for source in sources]
    return [made for made, _ in make_together(_make, allow_loss, jobs, context)]


def _make(allow_loss: bool, tasks: list[tuple[FileJob, str]]) -> Iterable[Made]:
    from sayso.tools.to_pdf.converting import make_pdfs

    return make_pdfs([(job.source, path) for job, path in tasks], allow_loss=allow_loss)
