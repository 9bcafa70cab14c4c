"""A typed line as words. Nothing here expands anything, and nothing ever reaches a shell."""

import re

from sayso.contract.errors import Refused, UsageError
from sayso.contract.language import tr

# A quote opens only at the start of a word or a value, so `John's.txt` needs none. Inside quotes a
# doubled quote is itself. A backslash is an ordinary character, as Windows paths need.
_WORD = re.compile(
    r"""(?P<and>&&)
      | (?P<option>--[\w-]+=)? (?P<quoted>"(?:[^"]|"")*" | '(?:[^']|'')*' | “[^”]*” | ‘[^’]*’)
        (?=\s|&&|$)
      | (?P<bare>(?:(?!&&)\S)+)""",
    re.VERBOSE,
)
_SHELL_SYNTAX = re.compile(r"[;|&`<>]|\$\(")


def split_line(line: str) -> list[list[str]]:
    """The words of each step of `a && b`."""
    steps: list[list[str]] = [[]]
    for found in _WORD.finditer(line):
        if found["and"]:
            steps.append([])
        elif quoted := found["quoted"]:
            steps[-1].append(
                (found["option"] or "") + quoted[1:-1].replace(quoted[0] * 2, quoted[0])
            )
        else:
            steps[-1].append(_checked(found["bare"]))
    if not all(steps):
        raise UsageError(
            tr("A command is missing.", "명령어가 빠졌습니다."),
            tr("`help` lists the commands.", "`help`로 명령어 목록을 볼 수 있습니다."),
        )
    return steps


def _checked(word: str) -> str:
    if found := _SHELL_SYNTAX.search(word):
        raise Refused(
            tr(
                f"sayso is not a shell, and does not run `{found[0]}`.",
                f"sayso는 셸이 아니어서 `{found[0]}` 기호를 실행하지 않습니다.",
            ),
            tr(
                "Put a name that contains it in quotes. Chain steps with &&.",
                "이름의 일부라면 따옴표로 감싸세요. 명령어는 &&로 이을 수 있습니다.",
            ),
            rule_id="shell.syntax",
        )
    if word[0] in "\"'":
        raise UsageError(
            tr(f"A quote is not closed: {word}", f"따옴표가 닫히지 않았습니다: {word}"),
            tr("Close it, and put a space after it.", "따옴표를 닫고 그 뒤를 띄어 쓰세요."),
        )
    return word


def quote(word: str) -> str:
    """`word` as one would type it."""
    if word and not re.search(r"""\s|^["'“‘]|=["'“‘]""", word) and not _SHELL_SYNTAX.search(word):
        return word
    return '"' + word.replace('"', '""') + '"'
