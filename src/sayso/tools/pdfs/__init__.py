"""Whole PDFs and their pages, through pikepdf. Their text is read by `documents/pdf`."""

from importlib.util import find_spec

from sayso.contract.errors import UsageError
from sayso.contract.language import tr

if not find_spec("pikepdf"):
    raise UsageError(
        tr(
            "Rewriting PDFs needs pikepdf, which has no build for this system.",
            "PDF를 고쳐 쓰려면 pikepdf가 필요한데, 이 시스템용 배포판이 없습니다.",
        ),
        tr(
            "On an older Mac, build it: brew install qpdf; pip install pikepdf",
            "예전 Mac에서는 직접 빌드하세요: brew install qpdf; pip install pikepdf",
        ),
        rule_id="pdf.unavailable",
    )
