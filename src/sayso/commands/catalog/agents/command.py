from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Result
from sayso.commands.framework.doors import PEOPLE
from sayso.contract.errors import Conflict, InputError
from sayso.contract.language import Text, tr
from sayso.contract.report import Finding
from sayso.documents.text import decode
from sayso.workspace.changes import write_bytes


def run(_: Arguments, context: Context) -> Result:
    from sayso.commands.catalog.agents.files import prompt_files, with_guide

    path = context.resolve("AGENTS.md", follow=True)
    old = _contents(path, context)
    decoded = decode(old or b"")
    if decoded is None or "\ufffd" in decoded.text:
        raise InputError(
            tr("AGENTS.md is not readable text.", "AGENTS.md를 글로 읽을 수 없습니다."),
            tr("Save it as UTF-8.", "UTF-8로 저장하세요."),
        )
    new = with_guide(decoded.text).encode("utf-8-sig" if "sig" in decoded.encoding else "utf-8")
    if new != old:
        context.view.stage(write_bytes(path, new, replace=old is not None))
    findings = []
    for name, text in prompt_files().items():
        wanted = write_bytes(context.resolve(name), text.encode())
        try:
            if _contents(wanted.path, context) != text.encode():
                context.stage_output(wanted.path, wanted.produce, wanted.size)
        except Conflict:
            kept = tr("Kept as you edited it.", "직접 고친 파일이어서 그대로 두었습니다.")
            findings.append(Finding("agents.kept", "info", kept, name))
    done = tr("AI agents here now know sayso.", "이 폴더의 AI 에이전트가 sayso를 쓸 수 있습니다.")
    return Result(done=done, findings=findings)


def _contents(path: str, context: Context) -> bytes | None:
    entry = context.view.entry(path)
    if entry is None:
        return None
    with open(context.view.source(entry), "rb") as file:
        return file.read()


COMMANDS = (
    Command(
        name="agents init",
        arguments=Arguments,
        summary=Text(
            "Add sayso's guide, prompt files and skill for AI agents to this folder",
            "AI 에이전트용 안내, 프롬프트 파일, 스킬을 이 폴더에 추가합니다",
        ),
        examples=("agents init --dry-run",),
        run=run,
        explain=lambda _: tr(
            "Adds files that guide AI agents", "AI 에이전트용 안내 파일을 추가합니다"
        ),
        changes_files=True,
        doors=PEOPLE,
    ),
)
