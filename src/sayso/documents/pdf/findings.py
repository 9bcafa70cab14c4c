"""What the PDF reader says about pages that it could not read, or read only by OCR."""

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.losses import loss
from sayso.documents.model import Source


def look() -> str:
    return tr("Look at that page in the original.", "원본에서 그 쪽을 확인하세요.")


def how_to_read(*, has_tesseract: bool) -> str:
    if has_tesseract:
        return tr("`doc2md` reads it with OCR.", "`doc2md`로 변환하면 OCR로 읽습니다.")
    ways = (
        "`winget install UB-Mannheim.TesseractOCR`, `brew install tesseract tesseract-lang`, "
        "`apt install tesseract-ocr-kor`"
    )
    return tr(
        f"Install Tesseract with its Korean data, and put it on PATH: {ways}.",
        f"Tesseract와 한국어 데이터를 설치하고 PATH에 추가하세요: {ways}.",
    )


def unread_page(source: Source, place: str, is_scan: bool, suggestion: str) -> Finding:
    if not is_scan:
        return garbled_text(source, place, suggestion)
    message = tr(
        "The page is a picture, and any text in it was not read.",
        "그림으로 된 쪽이라 그 안의 글을 읽지 못했습니다.",
    )
    return loss("scanned_page", source, place, message, suggestion)


def garbled_text(source: Source, place: str, suggestion: str = "") -> Finding:
    message = tr(
        "Text is missing or garbled, as its font does not say which letters it draws.",
        "글꼴에 글자 정보가 없어 빠지거나 깨진 글이 있습니다.",
    )
    return loss("garbled_text", source, place, message, suggestion or look())


def recognised(source: Source, place: str) -> Finding:
    message = tr(
        "The page was read with OCR, which may misread or miss text.",
        "OCR로 읽은 쪽이라 틀리거나 빠진 글이 있을 수 있습니다.",
    )
    return loss("ocr", source, place, message, look())


def no_korean(source: Source, place: str) -> Finding:
    message = tr(
        "Tesseract has no Korean data, so only English was read.",
        "Tesseract에 한국어 데이터가 없어 영어만 읽었습니다.",
    )
    return loss("ocr", source, place, message, how_to_read(has_tesseract=False))


def damaged_page(source: Source, place: str) -> Finding:
    message = tr("The page is damaged.", "손상된 쪽이라 읽지 못했습니다.")
    return loss("damaged_page", source, place, message, look())


def xfa_form(source: Source) -> Finding:
    message = tr(
        "This is an XFA form, whose content only Adobe Reader shows.",
        "Adobe Reader에서만 내용이 보이는 XFA 양식입니다.",
    )
    suggestion = tr("Print it to a new PDF there.", "Adobe Reader에서 PDF로 인쇄한 뒤 변환하세요.")
    return loss("form", source, "", message, suggestion)
