"""Errors by who must act. Each carries its exit code and becomes one finding."""

import errno
import os
import unicodedata
from collections.abc import Iterable
from typing import Any

from sayso import system
from sayso.contract.language import Text, tr
from sayso.contract.log import log
from sayso.contract.offers import Offer
from sayso.contract.report import ExitCode, Finding, Report, Summary


class SaysoError(Exception):
    """Something went wrong that sayso can explain.

    `suggestion` names the way out for a program, and `offers` are the ways out for a person.
    """

    exit_code = ExitCode.BAD_PREMISE
    rule_id = "error"

    def __init__(
        self,
        message: str,
        suggestion: str = "",
        *,
        location: str = "",
        rule_id: str = "",
        offers: Iterable[Offer] = (),
    ) -> None:
        super().__init__(message)
        self.offers = list(offers)
        self.message = message
        self.suggestion = suggestion
        self.location = location
        self.rule_id = rule_id or self.rule_id
        self.others: list[SaysoError] = []  # found along with it, as in one settings file

    def finding(self) -> Finding:
        suggestion = self.suggestion or tr("See `sayso help`.", "`sayso help`를 참고하세요.")
        return Finding(self.rule_id, "error", self.message, self.location, suggestion=suggestion)

    def findings(self) -> list[Finding]:
        return [error.finding() for error in (self, *self.others)]

    def report(self, tool: str, data: dict[str, Any] | None = None) -> Report:
        findings = self.findings()
        return Report(tool=tool, summary=Summary.of(findings), findings=findings, data=data or {})


class UsageError(SaysoError):
    """The arguments or the configuration are wrong."""

    rule_id = "usage"


class InputError(SaysoError):
    """A file cannot be read as what it claims to be, or is past a stated limit."""

    rule_id = "input.unreadable"


class Refused(SaysoError):
    """A rule that protects the user forbids this."""

    rule_id = "refused"


class Conflict(SaysoError):
    """Something is already there."""

    rule_id = "path.exists"


class Missing(SaysoError):
    """What was named does not exist. `near` holds what came closest to `name`."""

    rule_id = "path.missing"

    def __init__(
        self,
        message: str,
        name: str = "",
        near: Iterable[str] = (),
        path: str = "",
        *,
        suggestion: str = "",
        rule_id: str = "",
        offers: Iterable[Offer] = (),
    ) -> None:
        self.name = name
        self.path = path
        self.near = list(near)
        look = tr("`ls` shows what is here.", "`ls`로 여기에 무엇이 있는지 볼 수 있습니다.")
        suggestion = suggestion or did_you_mean(self.near) or look
        super().__init__(message, suggestion, location=name, rule_id=rule_id, offers=offers)


class Stale(SaysoError):
    """The files are no longer as they were when the plan was shown."""

    rule_id = "plan.stale"


class Failure(SaysoError):
    """The disk or a service failed; the request itself was fine."""

    exit_code = ExitCode.FAILURE
    rule_id = "failure"


class Cancelled(SaysoError):
    """The user stopped the work."""

    exit_code = ExitCode.INTERRUPTED
    rule_id = "cancelled"

    def __init__(self) -> None:
        super().__init__(
            tr("Stopped.", "중단했습니다."),
            tr("`history` shows what was done.", "한 일은 `history`에 있습니다."),
        )


def nearest(name: str, choices: Iterable[str], limit: int = 3, least: int = 60) -> list[str]:
    """The choices that `name` may be a typo of, best first. `least` is a likeness in percent."""
    from rapidfuzz import fuzz, process

    found = process.extract(
        name, list(choices), scorer=fuzz.ratio, processor=_letters, limit=limit, score_cutoff=least
    )
    return [choice for choice, score, _ in found if score >= found[0][1] - 10]


def _letters(text: str) -> str:
    # Decomposed, a slip in one jamo is one letter, not a whole syllable.
    return unicodedata.normalize("NFD", text).casefold()


def did_you_mean(choices: list[str]) -> str:
    listed = ", ".join(choices)
    return tr(f"Did you mean {listed}?", f"혹시 이것인가요? {listed}") if choices else ""


_NOT_ALLOWED = Text(
    "Check that you may change it, then try again.", "권한을 확인한 뒤 다시 시도하세요."
)
_NO_CONSENT = Text(
    "Allow your terminal in System Settings › Privacy & Security › Files and Folders.",
    "시스템 설정 › 개인정보 보호 및 보안 › 파일 및 폴더에서 터미널을 허용하세요.",
)
_OS_CAUSES = {
    errno.EACCES: (Text("Permission denied", "권한이 없습니다"), _NOT_ALLOWED),
    errno.EPERM: (Text("Permission denied", "권한이 없습니다"), _NOT_ALLOWED),
    errno.EROFS: (Text("The disk is read-only", "읽기 전용 디스크입니다"), _NOT_ALLOWED),
    errno.ENOSPC: (
        Text("The disk is full", "디스크에 남은 공간이 없습니다"),
        Text("Free some space, then try again.", "공간을 확보한 뒤 다시 시도하세요."),
    ),
    errno.ENOENT: (
        Text("No longer there", "파일이 사라졌습니다"),
        Text("Look at the folder again, then retry.", "폴더를 다시 확인한 뒤 시도하세요."),
    ),
    errno.EEXIST: (
        Text("Already exists", "이미 존재합니다"),
        Text("Choose another name.", "다른 이름을 쓰세요."),
    ),
    errno.ENAMETOOLONG: (
        Text("The name is too long", "이름이 너무 깁니다"),
        Text("Choose a shorter name.", "더 짧은 이름을 쓰세요."),
    ),
}


def from_os_error(error: OSError, name: str) -> SaysoError:
    """`error`, met while working on `name`, as an error of ours."""
    # Windows gives an open file the same error number as a forbidden one.
    if error.errno == errno.EACCES and error.filename and system.is_held(str(error.filename)):
        return in_use(name)
    if error.errno in _OS_CAUSES:
        cause, remedy = _OS_CAUSES[error.errno]
        remedy = _NO_CONSENT if system.ASKS_CONSENT and error.errno == errno.EPERM else remedy
        return SaysoError(f"{cause}: {name}", str(remedy), location=name, rule_id="disk")
    again = tr("Check the disk, then try again.", "디스크를 확인한 뒤 다시 시도하세요.")
    return Failure(f"{error.strerror or error}: {name}", again, location=name, rule_id="disk")


def in_use(name: str) -> SaysoError:
    return SaysoError(
        tr(f"It is open in another program: {name}", f"다른 프로그램에서 열려 있습니다: {name}"),
        tr("Save and close it, then try again.", "저장하고 닫은 뒤 다시 시도하세요."),
        location=name,
        rule_id="disk",
    )


def explained(error: Exception, name: str) -> SaysoError:
    """Whatever was raised while working on `name`, as an error of ours."""
    if isinstance(error, SaysoError):
        return error
    return from_os_error(error, name) if isinstance(error, OSError) else unexpected(error)


def unexpected(error: Exception) -> Failure:
    """The exception's own message may quote a document, so the log gets only its type and place."""
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{type(error).__name__} at {os.path.basename(frame.filename)}:{frame.lineno}"
    log("error", f"unexpected {where}")
    return Failure(
        tr(
            f"Unexpected failure ({where}): {error}", f"예상하지 못한 오류입니다 ({where}): {error}"
        ),
        tr(
            "Please report it. `history` shows what was done.",
            "개발자에게 알려 주세요. 한 일은 `history`에 있습니다.",
        ),
        rule_id="unexpected",
    )
