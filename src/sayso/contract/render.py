"""One report in five formats."""

import re
from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from sayso.contract.language import Text, tr
from sayso.contract.report import Finding, Report, Summary
from sayso.contract.screen import one_line, printable

Format = Literal["text", "json", "markdown", "html", "csv"]

_CHANGES_SHOWN = 200
_LINES_AHEAD = 20
SEVERITIES = {
    "error": Text("error", "오류"),
    "warning": Text("warning", "경고"),
    "info": Text("note", "참고"),
}
_KINDS = {
    "mkdir": Text("create ", "만들기"),
    "write": Text("write  ", "쓰기  "),
    "replace": Text("rewrite", "고치기"),
    "move": Text("move   ", "이동  "),
    "copy": Text("copy   ", "복사  "),
    "trash": Text("trash  ", "휴지통"),
}
WILL_FAIL = Text("will fail: ", "실패합니다: ")
NOT_RUN = Text("not run", "실행하지 않음")
NOTHING_CHANGED = Text("Cancelled. Nothing has changed.", "취소했습니다. 바뀐 것은 없습니다.")


def escaped(json_text: str) -> str:
    """The same JSON in ASCII, which no shell's code page can garble."""
    import json
    import re

    return re.sub(r"[^\x00-\x7f]+", lambda found: json.dumps(found[0])[1:-1], json_text)


def render(report: Report, format: Format) -> str:
    if format == "json":
        return to_json(report)
    if format == "text":
        return printable("\n".join(filter(None, _text_lines(report))))
    from sayso.contract import render_tables

    footer = f"{unlisted_text(report.summary, report.findings)} {waiting_text(report)}".strip()
    if format == "csv":
        return render_tables.csv_report(report)
    write = render_tables.html_report if format == "html" else render_tables.markdown_report
    return write(report, footer)


def to_json(value: object) -> str:
    try:
        text = msgspec.json.encode(value).decode()
    except UnicodeEncodeError:  # a file name that is not valid text
        import json

        text = json.dumps(msgspec.to_builtins(value), ensure_ascii=False)
        text = re.sub("[\ud800-\udfff]", "\ufffd", text)
    # JSON escapes the ASCII controls. These too could steer a terminal.
    return re.sub("[\x7f-\x9f]", lambda found: f"\\u{ord(found[0]):04x}", text)


def finding_text(finding: Finding) -> str:
    if finding.rule_id.startswith("request."):  # a reply, in which nothing went wrong
        return f"{finding.message}\n{finding.suggestion}".strip()
    place = f"{one_line(finding.location)}: " if finding.location not in finding.message else ""
    lines = [f"[{SEVERITIES[finding.severity]}] {place}{finding.message}"]
    values = (finding.expected, finding.actual)
    if not all(value in finding.message for value in values):
        expected, actual = (one_line(value) or "-" for value in values)
        lines.append(
            tr(f"    expected {expected}, found {actual}", f"    기대 {expected}, 실제 {actual}")
        )
    if finding.suggestion.strip():
        lines.append(f"    → {finding.suggestion}")
    return "\n".join(lines)


def unsaid(findings: list[Finding], output: str) -> list[Finding]:
    """The findings that `output` does not already put in words."""
    lines = output.splitlines()
    position, left = 0, []
    for finding in findings:
        # They are worded in order, so each is sought only just past the last.
        ahead = range(position, min(position + _LINES_AHEAD, len(lines)))
        found = next((at for at in ahead if finding.message in lines[at]), None)
        if found is None:
            left.append(finding)
        else:
            position = found + 1
    return left


def unlisted_text(summary: Summary, listed: list[Finding]) -> str:
    unlisted = summary.error + summary.warning + summary.info - len(listed)
    return tr(f"… and {unlisted:,} more findings", f"… 외 {unlisted:,}건") if unlisted else ""


def waiting_text(report: Report) -> str:
    if "planId" not in report.data:
        return ""
    confirm = f"sayso confirm {report.data['planId']}"
    return tr(
        f"Nothing has changed. To run it: {confirm}", f"아직 바뀐 것은 없습니다. 실행: {confirm}"
    )


def _text_lines(report: Report) -> Iterator[str]:
    data = report.data
    for number, step in enumerate(data.get("steps", []), 1):
        yield one_line(f"{number}. {step['command']} {step['args']}".rstrip())
        yield from _step_lines(step, data["outcome"])
    yield data.get("warning", "")
    if "planId" in data:
        yield from _change_lines(data.get("changes", []))
    if question := data.get("question"):
        yield from map(finding_text, report.findings[:-1])
        yield question["text"]
        yield from numbered(question["choices"])
        yield report.findings[-1].suggestion
        return
    yield data.get("output", "")
    said = "\n".join(part.get("output", "") for part in [data, *data.get("steps", [])])
    yield from map(finding_text, unsaid(report.findings, said))
    yield unlisted_text(report.summary, report.findings)
    if data.get("outcome") == "cancelled" and not report.summary.error:
        yield str(NOTHING_CHANGED)
    yield waiting_text(report)
    if offers := data.get("offers"):
        yield from numbered(offers)
        yield tr("To take one: sayso ask N --continue", "고르려면: sayso ask 번호 --continue")


def numbered(labels: list[str]) -> list[str]:
    return [f"  [{number}] {one_line(label)}" for number, label in enumerate(labels, 1)]


def _step_lines(step: dict[str, Any], outcome: str) -> Iterator[str]:
    has_started = outcome in ("ran", "failed")
    yield step["output"] if has_started else f"   → {one_line(step['explanation'])}"
    if "warning" in step:
        yield f"   {step['warning']}"
    if "error" in step and outcome == "planned":
        yield f"   {WILL_FAIL}{one_line(step['error'])}"
    elif not (step["success"] or "error" in step) and outcome in ("planned", "failed"):
        yield f"   {NOT_RUN}"


def _change_lines(changes: list[dict[str, Any]]) -> Iterator[str]:
    for change in changes[:_CHANGES_SHOWN]:
        target = f" → {change['to']}" if "to" in change else ""
        kind = _KINDS["replace" if change.get("replaces") else change["kind"]]
        yield one_line(f"  {kind} {change['path']}{target}")
    if (more := len(changes) - _CHANGES_SHOWN) > 0:
        yield tr(f"  … and {more:,} more; -f json lists all", f"  … 외 {more:,}개 (전체는 -f json)")
