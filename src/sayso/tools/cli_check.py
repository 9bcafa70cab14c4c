"""Whether another command line keeps the promises that make a tool fit for an agent."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec

from sayso.contract.errors import UsageError
from sayso.contract.language import Text, tr
from sayso.contract.report import ExitCode, Finding, Report, Summary

MAX_FILES, MAX_BYTES = 5_000, 500_000_000
_UNCOPIED = shutil.ignore_patterns(".git", ".venv", "node_modules", "__pycache__")
_PROMISES = {
    "cli.report": Text(
        "With -f json, print only one report on stdout; `sayso schema` gives its shape.",
        "-f json일 때 stdout에는 리포트 하나만 출력하세요. 형식은 `sayso schema`에 있습니다.",
    ),
    "cli.summary": Text(
        "Count every finding in `summary`.", "`summary`에 모든 지적을 세어 넣으세요."
    ),
    "cli.exit_code": Text(
        "Exit 1 when there is a finding of severity error, and 0 when there is none.",
        "error 지적이 있으면 1, 없으면 0으로 종료하세요.",
    ),
    "cli.usage": Text("Exit 2 for an unknown option.", "모르는 옵션에는 2로 종료하세요."),
    "cli.dry_run": Text(
        "A command that changes files takes --dry-run, and then writes nothing.",
        "파일을 바꾸는 명령은 --dry-run을 받고, 그때는 아무것도 쓰지 않아야 합니다.",
    ),
}


class _Run(NamedTuple):
    code: int
    stdout: bytes
    changed: list[str]


def check_cli(command: list[str], folder: str, seconds: int) -> list[Finding]:
    """Each trial runs in its own copy of `folder`, so the real one is never changed."""
    program = shutil.which(command[0])
    if program is None:
        raise UsageError(
            tr(f"No such program: {command[0]}", f"프로그램을 찾을 수 없습니다: {command[0]}"),
            tr("Give its path, after --.", "-- 뒤에 경로를 쓰세요."),
        )
    _check_size(folder)
    words = [os.path.abspath(program), *command[1:], "-f", "json"]
    real, misused, dry = (
        _run([*words, *extra], folder, seconds)
        for extra in ([], ["--no-such-option"], ["--dry-run"])
    )
    findings = list(_report_findings(real))
    if misused.code != ExitCode.BAD_PREMISE:
        findings.append(_broken("cli.usage", "exit 2", f"exit {misused.code}"))
    if dry.changed:
        findings.append(_broken("cli.dry_run", "no file changed", ", ".join(dry.changed[:5])))
    elif real.changed and dry.code != real.code:
        findings.append(_broken("cli.dry_run", f"exit {real.code}", f"exit {dry.code}"))
    return findings


def _report_findings(run: _Run) -> Iterator[Finding]:
    try:
        raw = msgspec.json.decode(run.stdout, type=dict[str, Any])
        report = msgspec.convert(raw, Report)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        yield _broken("cli.report", "a report", str(error))
        return
    if absent := [key for key in ("schema_version", "summary", "findings") if key not in raw]:
        yield _broken("cli.report", ", ".join(absent), "missing")
    counts = (msgspec.structs.astuple(one) for one in (report.summary, Summary.of(report.findings)))
    if any(told < listed for told, listed in zip(*counts, strict=True)):
        yield _broken("cli.summary", str(Summary.of(report.findings)), str(report.summary))
    # Options such as --strict may make a warning fail too.
    allowed = (1, 2, 3) if report.summary.error else (0, 1) if report.summary.warning else (0,)
    if run.code not in allowed:
        yield _broken("cli.exit_code", f"exit {allowed[0]}", f"exit {run.code}")
    elif run.code > ExitCode.FINDINGS:
        raise UsageError(
            tr(f"The command itself exits {run.code}.", f"명령이 {run.code}로 종료됩니다."),
            tr("Give it arguments with which it works.", "정상 동작하는 인자를 함께 주세요."),
        )


def _broken(promise: str, expected: str, actual: str) -> Finding:
    message = tr(f"A promise is not kept: {promise}", f"지키지 않은 약속: {promise}")
    suggestion = str(_PROMISES[promise])
    return Finding(promise, "error", message, "", "", expected, actual, suggestion)


def _run(words: list[str], folder: str, seconds: int) -> _Run:
    with TemporaryDirectory(prefix="sayso-") as scratch:
        copy = shutil.copytree(folder, Path(scratch, "copy"), symlinks=True, ignore=_UNCOPIED)
        before = _stamps(copy)
        environment = os.environ | {"SAYSO_HOME": os.path.join(scratch, "state")}
        try:
            done = subprocess.run(
                words, cwd=copy, env=environment, stdin=subprocess.DEVNULL,
                capture_output=True, timeout=seconds,
            )  # fmt: skip
        except subprocess.TimeoutExpired as error:
            raise UsageError(
                tr(
                    f"The command ran past {seconds} s.",
                    f"명령이 {seconds}초 안에 끝나지 않았습니다.",
                ),
                tr(
                    "Give it less work, or raise --timeout.",
                    "작업을 줄이거나 --timeout을 늘리세요.",
                ),
            ) from error
        changed = {name for name, _ in before.items() ^ _stamps(copy).items()}
    return _Run(done.returncode, done.stdout, sorted(changed))


def _stamps(folder: Path) -> dict[str, int]:
    return {
        str(path.relative_to(folder)): 0 if path.is_dir() else path.lstat().st_mtime_ns
        for path in folder.rglob("*")
        if "__pycache__" not in path.parts
    }


def _check_size(folder: str) -> None:
    files = size = 0
    for place, folders, names in os.walk(folder):
        folders[:] = set(folders) - _UNCOPIED(place, folders)
        files += len(names)
        size += sum(os.lstat(os.path.join(place, name)).st_size for name in names)
        if files > MAX_FILES or size > MAX_BYTES:
            raise UsageError(
                tr(
                    "This folder is too large to copy for the trials.",
                    "시험용으로 복사하기에 너무 큰 폴더입니다.",
                ),
                tr("Run it in a small folder of samples.", "예제만 있는 작은 폴더에서 실행하세요."),
            )
