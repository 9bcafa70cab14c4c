"""office-oxide's model of a DOC, PPT or XLS file."""

from pathlib import Path
from typing import Any, Literal

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.documents.model import Source
from sayso.documents.refusals import damaged


def oxide_model(source: Source, format: Literal["doc", "ppt", "xls"]) -> dict[str, Any]:
    try:
        import office_oxide
    except ImportError as error:
        old = format.upper()
        raise InputError(
            tr(
                f"{old} files need office-oxide, which has no build for this system.",
                f"{old} 파일을 읽는 office-oxide를 이 시스템에서는 쓸 수 없습니다.",
            ),
            tr(f"Save the file as {old}X.", f"파일을 {old}X로 다시 저장하세요."),
            location=source.name,
            rule_id="input.unsupported",
        ) from error
    try:
        with office_oxide.Document.from_bytes(Path(source.path).read_bytes(), format) as document:
            model: dict[str, Any] = document.to_ir()
    except office_oxide.OfficeOxideError as error:
        raise damaged(source) from error
    return model
