"""What is said of a PDF that could not be made, or that is not all that it should be."""

from sayso import system
from sayso.contract.errors import InputError, SaysoError, UsageError
from sayso.contract.language import size_text, tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding
from sayso.documents.model import Source
from sayso.tools.made import Made
from sayso.tools.to_pdf.checking import Gaps
from sayso.tools.to_pdf.expected import Piece
from sayso.tools.to_pdf.running import SECONDS_A_FILE, Outcome

_LOST, _DELETED = "convert.lost_text", "convert.tracked_changes"
_LONGEST_QUOTE = 40


def of_gaps(source: Source, converter: str, gaps: Gaps) -> list[Finding]:
    def finding(rule: str, pieces: list[Piece], message: str, remedy: str) -> list[Finding]:
        if not pieces:
            return []
        # A short one may only have lost its letters to a longer one that is repeated.
        first, more = max(pieces, key=lambda piece: len(piece.text)), len(pieces) - 1
        quote = " ".join(first.text.split())
        quote = quote if len(quote) <= _LONGEST_QUOTE else quote[:_LONGEST_QUOTE] + "…"
        rest = tr(f" and {more:,} more", f" 외 {more:,}곳") if more else ""
        message += f': "{quote}"{rest}'
        place = source.at(first.place)
        return [Finding(rule, "warning", message, place, expected=quote, suggestion=remedy)]

    look = tr("Look at the PDF.", "PDF를 확인하세요.")
    lost = tr(
        f"The PDF that {converter} made lacks text", f"{converter}의 PDF에 빠진 글이 있습니다"
    )
    rewritten = tr(
        "Numbers or dates are written differently in the PDF",
        "PDF에 다르게 적힌 숫자나 날짜가 있습니다",
    )
    unseen = tr(
        "Text of a header, footer, chart or template is not in the PDF",
        "머리글, 바닥글, 차트, 서식의 글 중 PDF에 없는 것이 있습니다",
    )
    return [
        *finding(_LOST, gaps.lost, lost, _remedy(gaps.lost, converter)),
        *finding("convert.rewritten", gaps.rewritten, rewritten, look),
        *finding("loss.unprinted", gaps.unseen, unseen, look),
    ]


def _remedy(lost: list[Piece], converter: str) -> str:
    if any(piece.sort == "cell" for piece in lost):
        return tr(
            "A cell may be too small for its text: widen the column, or make the row taller.",
            "칸이 작아 잘렸을 수 있습니다. 열 너비나 행 높이를 늘리세요.",
        )
    if converter == "dxpdf":
        return _install_libreoffice()
    return tr(
        "Save it as PDF in its own program, or install the fonts that it uses.",
        "원래 프로그램에서 PDF로 저장하거나, 문서에 쓰인 글꼴을 설치하세요.",
    )


def deleted_text(source: Source) -> Finding:
    message = tr(
        "It has tracked changes, and the PDF may show the deleted text.",
        "변경 추적이 남아 있어, 지운 글까지 PDF에 보일 수 있습니다.",
    )
    remedy = tr(
        "Accept them in its own program first.", "먼저 원래 프로그램에서 변경을 적용하세요."
    )
    return Finding(_DELETED, "warning", message, source.name, suggestion=remedy)


def is_unfaithful(made: Made) -> bool:
    return any(finding.rule_id in (_LOST, _DELETED) for finding in made.findings)


def refusing_unfaithful(made: Made) -> Made:
    for fault in (finding for finding in made.findings if finding.rule_id in (_LOST, _DELETED)):
        error = InputError(
            tr("Not converted. ", "변환하지 않았습니다. ") + fault.message,
            fault.suggestion,
            location=fault.location,
            rule_id=fault.rule_id,
            offers=[
                Offer(tr("Make the PDF anyway", "그래도 PDF 만들기"), values={"allow_loss": True})
            ],
        )
        return Made(error=error)
    return made


def no_pdf(source: Source, converter: str, outcome: Outcome) -> SaysoError:
    if outcome == "too_slow":
        message = tr(
            f"{converter} was stopped after {SECONDS_A_FILE} seconds on this file.",
            f"{converter}에서 {SECONDS_A_FILE}초가 지나도 끝나지 않아 중단했습니다.",
        )
    else:
        message = tr(f"{converter} could not convert it.", f"{converter}에서 변환하지 못했습니다.")
    remedy = _remedy([], converter)
    return InputError(message, remedy, location=source.name, rule_id=f"convert.{outcome}")


def no_converter(source: Source, format: str) -> SaysoError:
    if format in ("hwp", "hwpx"):
        remedy = tr("Save it as PDF in 한글.", "한글에서 PDF로 저장하세요.")
    else:
        remedy = _install_libreoffice()
    if format == "docx":
        remedy += tr(" For DOCX alone: ", " DOCX만 필요하면: ") + "pip install dxpdf"
    message = tr(
        f"Nothing that makes a PDF of {format.upper()} is installed.",
        f"{format.upper()} 파일을 PDF로 바꿀 프로그램이 설치되어 있지 않습니다.",
    )
    return UsageError(message, remedy, location=source.name, rule_id="convert.no_converter")


def _install_libreoffice() -> str:
    office = tr("Microsoft Office or ", "Microsoft Office나 ") if system.DRIVES_OFFICE else ""
    return tr(
        f"Install {office}LibreOffice, which is free (libreoffice.org).",
        f"{office}무료인 LibreOffice(libreoffice.org)를 설치하세요.",
    )


def not_for_pdf(source: Source) -> SaysoError:
    return InputError(
        tr("sayso makes no PDF of this kind of file.", "PDF로 바꿀 수 없는 종류의 파일입니다."),
        tr(
            "It takes Word, Excel, PowerPoint, 한글, .txt and pictures. Save a CSV as XLSX first.",
            "Word, Excel, PowerPoint, 한글, .txt, 사진을 바꿉니다. CSV는 먼저 XLSX로 바꾸세요.",
        ),
        location=source.name,
        rule_id="input.unsupported",
    )


def too_large(source: Source, most: int) -> SaysoError:
    return InputError(
        tr(
            f"It is past the limit of {size_text(most)} for making a PDF.",
            f"PDF로 만들 수 있는 한도({size_text(most)})를 넘습니다.",
        ),
        tr("Split it into smaller files.", "더 작은 파일로 나누세요."),
        location=source.name,
        rule_id="input.too_large",
    )
