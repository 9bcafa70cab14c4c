from typing import Annotated, Any, Literal

from sayso.commands.framework import registry
from sayso.commands.framework.declaration import Arguments, Declaration, arg
from sayso.commands.framework.fields import fields_of
from sayso.contract.language import Text
from sayso.frontends.cli.dispatch import find_verb, verb_names
from sayso.frontends.cli.invocation import Answer, Options, Verb


class CompletionArguments(Arguments, kw_only=True):
    shell: Annotated[
        Literal["bash", "zsh", "fish", "powershell"],
        arg("Your shell", "사용하는 셸", positional=True),
    ]


def _words() -> dict[str, str]:
    """For each first word, what may follow it."""
    declared: list[Declaration[Any]] = [*registry.offered_at("cli"), *map(find_verb, verb_names())]
    following: dict[str, set[str]] = {}
    for declaration in declared:
        first, *second = declaration.name.split()
        fields = (*fields_of(declaration.arguments), *fields_of(Options))
        options = (field.option for field in fields if not field.parameter.positional)
        following.setdefault(first, set()).update(second, options)
    return {first: " ".join(sorted(words)) for first, words in sorted(following.items())}


def _bash(words: dict[str, str]) -> str:
    cases = "".join(f'    {first}) words="{rest}" ;;\n' for first, rest in words.items())
    return f"""_sayso() {{
  local words=""
  case "${{COMP_WORDS[1]}}" in
{cases}  esac
  [ "$COMP_CWORD" = 1 ] && words="{" ".join(words)}"
  COMPREPLY=($(compgen -W "$words" -- "${{COMP_WORDS[COMP_CWORD]}}"))
}}
complete -o default -F _sayso sayso"""


def _zsh(words: dict[str, str]) -> str:
    return f"autoload -U bashcompinit && bashcompinit\n{_bash(words)}"


def _fish(words: dict[str, str]) -> str:
    lines = [f"complete -c sayso -f -n __fish_use_subcommand -a '{' '.join(words)}'"]
    lines += [
        f"complete -c sayso -n '__fish_seen_subcommand_from {first}' -a '{rest}'"
        for first, rest in words.items()
    ]
    return "\n".join(lines)


def _powershell(words: dict[str, str]) -> str:
    table = "".join(f"    '{first}' = '{rest}'\n" for first, rest in words.items())
    return f"""Register-ArgumentCompleter -Native -CommandName sayso -ScriptBlock {{
  param($typed, $line)
  $words = @{{
{table}  }}
  $first = "$($line.CommandElements[1])"
  $offered = if ($first -eq $typed) {{ $words.Keys }} else {{ $words[$first] -split ' ' }}
  $offered | Where-Object {{ $_ -like "$typed*" }}
}}"""


def run(args: CompletionArguments, _: Options) -> Answer:
    scripts = {"bash": _bash, "zsh": _zsh, "fish": _fish, "powershell": _powershell}
    return Answer(raw=scripts[args.shell](_words()))


VERB = Verb(
    name="completion",
    arguments=CompletionArguments,
    summary=Text(
        "Print a script for Tab completion in your shell", "셸의 Tab 완성 스크립트를 출력합니다"
    ),
    examples=("completion bash",),
    run=run,
)
