"""Why a file cannot be read, and the way out."""

import os

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.documents.model import Source


def _refusal(source: Source, cause: str, message: str, suggestion: str) -> InputError:
    return InputError(message, suggestion, location=source.name, rule_id=f"input.{cause}")


def _get_it_again() -> str:
    return tr(
        "Get it again, or save it anew in its program.",
        "다시 받거나 원래 프로그램에서 새로 저장하세요.",
    )


def _split_it() -> str:
    return tr("Split it into smaller files.", "더 작은 파일로 나누세요.")


def damaged(source: Source) -> InputError:
    message = tr("The file is damaged or cut short.", "파일이 손상되었거나 중간에 잘렸습니다.")
    return _refusal(source, "damaged", message, _get_it_again())


def empty(source: Source) -> InputError:
    message = tr("The file is empty (0 bytes).", "빈 파일입니다 (0바이트).")
    return _refusal(source, "empty", message, _get_it_again())


def entities(source: Source) -> InputError:
    message = tr(
        "The file declares XML entities (a DTD), which office programs never write.",
        "오피스 프로그램이 쓰지 않는 XML 엔터티(DTD)가 선언된 파일입니다.",
    )
    return _refusal(source, "damaged", message, _get_it_again())


def mislabelled(source: Source, really: str) -> InputError:
    ending = os.path.splitext(source.name)[1]
    what = tr("a web page", "웹 페이지") if really == "html" else tr("plain text", "일반 텍스트")
    return _refusal(
        source,
        "mislabelled",
        tr(
            f"The file is named {ending}, but is really {what}.",
            f"확장자는 {ending}이지만 실제로는 {what}입니다.",
        ),
        tr(
            "Download it again, or rename it to .txt to read it.",
            "다시 내려받거나, 확장자를 .txt로 바꿔서 읽어 보세요.",
        ),
    )


def unrecognised(source: Source) -> InputError:
    ending = os.path.splitext(source.name)[1]
    message = tr(
        f"The content is not {ending}: the file is damaged, mislabelled or locked by DRM.",
        f"내용이 {ending} 형식이 아닙니다. 손상되었거나, 확장자가 틀렸거나, DRM이 걸린 파일입니다.",
    )
    return _refusal(source, "damaged", message, _get_it_again())


def unsupported(source: Source, really: str = "") -> InputError:
    message = (
        tr(
            f"The content is {really}, which sayso does not read as a document.",
            f"내용이 {really} 형식이라 문서로 읽을 수 없습니다.",
        )
        if really
        else tr(
            "This is neither text nor a document, or it is UTF-16 without a byte order mark.",
            "글이나 문서로 읽을 수 없는 파일이거나, BOM이 없는 UTF-16 파일입니다.",
        )
    )
    suggestion = tr(
        "`open` shows it in its program, which may save it as DOCX, XLSX, PPTX, HWPX or PDF.",
        "`open`으로 원래 프로그램에서 열고, 문서라면 DOCX, XLSX, PPTX, HWPX, PDF로 저장하세요.",
    )
    return _refusal(source, "unsupported", message, suggestion)


def only_pictures(source: Source) -> InputError:
    message = tr("It has pictures and no text, like a scan.", "스캔본처럼 그림만 있습니다.")
    suggestion = tr("Open it and look for yourself.", "직접 열어 확인하세요.")
    return _refusal(source, "no_text", message, suggestion)


def encoding_in_doubt(source: Source, encoding: str) -> InputError:
    message = tr(
        f"It was read as {encoding} text, which not all of it seems to be.",
        f"{encoding} 텍스트로 읽었지만 그렇지 않아 보이는 곳이 있습니다.",
    )
    suggestion = tr("Save the file as UTF-8.", "파일을 UTF-8로 다시 저장하세요.")
    return _refusal(source, "encoding", message, suggestion)


def old_hwp(source: Source) -> InputError:
    return _refusal(
        source,
        "unsupported",
        tr("The file is in the old HWP 3 format.", "예전 형식(HWP 3, 한글 97 이하)의 파일입니다."),
        tr("Open it in 한글 and save it as HWPX.", "한글에서 열어 HWPX로 다시 저장하세요."),
    )


def encrypted(source: Source) -> InputError:
    return _refusal(
        source,
        "encrypted",
        tr("The file is encrypted with a password.", "암호가 걸린 파일입니다."),
        tr("Save a copy without the password.", "암호를 푼 사본을 저장해 쓰세요."),
    )


def drm(source: Source) -> InputError:
    return _refusal(
        source,
        "drm",
        tr("The file is locked by DRM.", "문서 보안(DRM)이 걸린 파일입니다."),
        tr("Ask its owner for a released copy.", "보안을 해제한 사본을 요청하세요."),
    )


def distribution(source: Source) -> InputError:
    return _refusal(
        source,
        "distribution",
        tr(
            "This is a distribution (배포용) document, whose text is encrypted.",
            "배포용 문서라 본문이 암호화되어 있습니다.",
        ),
        tr("Ask its author for an ordinary copy.", "작성자에게 일반 문서를 요청하세요."),
    )


def too_large(source: Source) -> InputError:
    message = tr(
        "The file unpacks to more than sayso reads.",
        "압축을 푼 크기가 읽을 수 있는 한도를 넘습니다.",
    )
    return _refusal(source, "too_large", message, _split_it())


def too_much_markup(source: Source) -> InputError:
    message = tr(
        "The file has more paragraphs, cells or other items than sayso reads.",
        "문단이나 칸 같은 구성 요소가 읽을 수 있는 한도보다 많습니다.",
    )
    return _refusal(source, "too_large", message, _split_it())


def too_deep(source: Source) -> InputError:
    message = tr(
        "The file's content is nested more deeply than sayso reads.",
        "내용이 읽을 수 있는 한도보다 깊게 중첩되어 있습니다.",
    )
    return _refusal(source, "too_large", message, _get_it_again())
