"""A message to a person never leaves them with only a flag or a command to copy out."""

import ast
import re
from pathlib import Path

import pytest

import sayso
from sayso.commands.framework import registry
from sayso.commands.framework.fields import fields_of
from sayso.frontends.cli.dispatch import verb_names
from sayso.session import Session
from sayso.session.advice import COMMAND, FLAG, SETTING, for_a_person, offers_in, value_for

SOURCE = Path(sayso.__file__).parent
TYPED = "a usage error of a typed command: the person has just typed flags"
OWN_WORDS = "the way on needs a value that only the person knows"
OUTSIDE = "the way on lies outside the terminal and the page"
PROGRAMS = "only the command line shows it"
ELSEWHERE = "its offer is made in another function"
FOR_GOOD = "it destroys files for good, which one key should not do"
HELP = "it describes a command, and is no advice"

# A file, or a file and some words of the message, and why it needs no offer.
EXCUSED = {
    "frontends/cli/": PROGRAMS,
    "frontends/mcp.py": PROGRAMS,
    "frontends/web/": OUTSIDE,
    "frontends/terminal/shell.py": HELP,
    "tools/cli_check.py": PROGRAMS,
    "contract/render.py": PROGRAMS,
    "session/plan.py": PROGRAMS,
    "session/session.py: --workspace": OUTSIDE,
    "session/session.py: `cd`": OUTSIDE,
    "workspace/bounds.py: --workspace": OUTSIDE,
    "planning/remote/": OUTSIDE,
    "commands/framework/syntax.py": TYPED,
    "commands/catalog/exec/command.py: quickjs": OUTSIDE,
    "commands/catalog/exec/command.py: `cat`": ELSEWHERE,
    "commands/catalog/open/command.py: `cat`": ELSEWHERE,
    "commands/catalog/fieldcheck/adding.py: --must": TYPED,
    "commands/catalog/office_replace/command.py: --dry-run": HELP,
    "commands/catalog/office_replace/replacing.py: --from": TYPED,
    "commands/catalog/organize/command.py: --by": TYPED,
    "commands/catalog/reconcile/folders.py: --compare": TYPED,
    "commands/catalog/reconcile/folders.py: second --key": OWN_WORDS,
    "commands/catalog/rename/command.py: --to": TYPED,
    "commands/catalog/rename/new_names.py: --with": TYPED,
    "commands/catalog/save/command.py: For example": TYPED,
    "commands/catalog/unzip/command.py: --encoding": ELSEWHERE,
    "commands/catalog/write/command.py: `write`": HELP,
    "commands/common/icon_option.py: --icon": TYPED,
    "commands/facts/naming.py: --table": TYPED,
    "contract/memory.py: ulimit": OUTSIDE,
    "documents/excerpt.py: --offset": OWN_WORDS,
    "documents/pdf/findings.py: `doc2md`": OWN_WORDS,
    "documents/xlsx_sheet.py: -f csv": PROGRAMS,
    "tools/design_diff/notes.py: --key": OWN_WORDS,
    "tools/design_diff/notes.py: --config-dir": OUTSIDE,
    "tools/tables/unit_checks.py: --by": ELSEWHERE,
    "workspace/health.py: `trash empty`": FOR_GOOD,
    "workspace/placing.py: --on-conflict": ELSEWHERE,
}


def messages():
    """Each `tr` and `Text` of the source: its file, its English, and the code around it."""
    for file in sorted(SOURCE.rglob("*.py")):
        for top in ast.parse(file.read_text(encoding="utf-8")).body:
            for scope in top.body if isinstance(top, ast.ClassDef) else [top]:
                for node in ast.walk(scope):
                    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
                        "tr",
                        "Text",
                    ):
                        english = ast.unparse(node.args[0]) if node.args else ""
                        yield file.relative_to(SOURCE).as_posix(), english, scope


def names_a_way(text):
    commands = {*registry.names(), *verb_names()}
    named = {line.split()[0] for line in re.findall(COMMAND, text)}
    return bool(re.search(FLAG, text) or named & commands)


def is_a_setting_of_its_command(file, text):
    """`session/advice.py` makes an offer of a switch or a choice of the command that names it."""
    folder = re.search(r"(?:catalog|tools)/(\w+)", file)
    owner = folder[1].replace("_", "-") if folder else "doc2md" if "documents/" in file else ""
    return any(
        flag in field.spellings and (field.base is bool or value_for(field, word) is not None)
        for command in registry.family(owner)
        for field in fields_of(command.arguments)
        for flag, word in re.findall(SETTING, text)
    )


def test_every_message_that_names_a_way_on_has_an_offer_or_a_reason():
    bare = [
        f"{file}: {text}"
        for file, text, scope in messages()
        if names_a_way(text)
        and not offers_in(text, None, [])
        and not is_a_setting_of_its_command(file, text)
        and not re.search(r"\bOffer\(|\boffers=", ast.unparse(scope))
    ]
    excuses = [key.partition(": ")[::2] for key in EXCUSED]
    left = [one for one in bare if not any(one.startswith(f) and w in one for f, w in excuses)]
    assert not left, "\n".join(left)


@pytest.mark.parametrize(
    ("earlier", "line", "taken"),
    [
        ("", "cat long.txt", "--offset"),
        ("", "ls --limit 1", "--offset 1"),
        ("", "grep needle long.txt", "--per-file 0"),
        ("", "mv todo.txt Archive", "--on-conflict keep-both"),
        ("", "write todo.txt more", "--append"),
        ("", "cd nowhere", "ls"),
        ("", "cat Scans", "ls Scans"),
        ("", "exec memo.txt", "open memo.txt"),
        ("", "grep ( --regex", "grep ("),
        ("", "doc2md Nested", "--recursive"),
        ("", "office-replace Nested --from a --to b", "--recursive"),
        ("", "design-diff long.txt memo.txt --max-findings 1", "--max-findings 0"),
        ("", "undo 9", "history"),
        ("write changed.txt a", "undo", "--force"),
    ],
)
@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_person_gets_the_offer_and_a_program_the_flag(
    office, monkeypatch, language, earlier, line, taken
):
    monkeypatch.setenv("SAYSO_LANG", language)
    office.make({"long.txt": "needle\n" * 2500, "Nested/in/a.docx": ""})
    session = Session(office.root, door="terminal")
    if earlier:
        session.run(earlier)
        office.make({"changed.txt": "by someone else"})
    plan = session.run(line)

    def advice(plan):
        said = [finding.suggestion for finding in plan.findings]
        return " ".join([*said, *(outcome.output for outcome in plan.outcomes)])

    assert names_a_way(advice(plan))
    assert not names_a_way(advice(for_a_person(plan)))
    assert not any(names_a_way(offer.label) for offer in plan.offers)
    [number, *_] = [n for n, offer in enumerate(plan.offers, 1) if taken in offer.steps[0].line]
    assert session.choose(plan, number).outcome == "planned" or "Nested" in line


def test_a_leftover_in_a_name_is_one_key_from_replaced(office):
    plan = Session(office.root).preview("office-replace memo.txt --from memo --to note")
    assert "--targets text --targets file" in plan.offers[-1].steps[0].line


def test_a_files_name_cannot_plant_an_offer(office):
    office.make({"`rm top.pdf`.txt": ""})
    plan = Session(office.root).run('cat "`rm top.pdf`.tx"')
    assert "`rm top.pdf`" in plan.error.suggestion
    assert not any(step.name == "rm" for offer in plan.offers for step in offer.steps)


def test_a_rename_onto_a_taken_name_offers_only_its_own_ways_out(workspace):
    workspace.make({"a_old.txt": "1", "a_new.txt": "2"})
    asked = workspace.ask("a_old.txt 이름에서 old를 new로 바꿔줘").data["question"]
    assert len(asked["choices"]) == 3
