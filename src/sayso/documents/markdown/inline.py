"""Runs as inline Markdown. Text stays text, with no more backslashes than that takes."""

import re
from collections.abc import Iterable
from itertools import compress, groupby
from operator import attrgetter

from sayso.documents.model import Run

Look = tuple[str, str, bool, bool, bool]  # kind, script, bold, italic, struck

NEEDS_CARE = re.compile(r"[\\*_~$`\[\]<&\x00-\x1f\x7f-\x9f\u2028\u2029]")

_PAIRED = "*_~$`"  # each means something only with a second of its kind
_SYNTAX = re.compile(
    r"[*~$`]|(?<![^\W_])_|_(?![^\W_])|\\(?![\w ])|\\(?=_)|\[(?=\^)|(?<=\])\(|<(?=[A-Za-z/!?]|$)"
    r"|&(?=#?\w+;)"
)
_BLOCK_START = re.compile(
    r"[0-9]{1,9}(?=[.)](?:\s|$))|(?=#+(?:\s|$)|>|[-+*](?:\s|$)|--|\[(?:\\.|[^\]\\])*\]:)"
)
_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")
_RUNS_CODE = re.compile(r"\W*(?:javascript|vbscript|data):", re.IGNORECASE)
_UNSAFE_IN_ADDRESS = re.compile(r'[\x00-\x20()<>\\|"`\[\]]')
_FRAMES = {"inserted": "<ins>{}</ins>", "deleted": "<del>{}</del>", "hidden": "(hidden: {})"}
_look = attrgetter("kind", "script", "bold", "italic", "struck")
_address = attrgetter("link")
_PLAIN = _look(Run(""))


def escaped(text: str, lone: str | None = None) -> str:
    """`text` on one line. Where more shares the line, `lone` is what is unpaired in all of it."""
    if not NEEDS_CARE.search(text):
        return text
    lone = _lone_signs(text) if lone is None else lone
    text = _CONTROL.sub("", text)
    text = _SYNTAX.sub(lambda found: found[0] if found[0] in lone else "\\" + found[0], text)
    return _BREAK.sub("<br>", text)


def _lone_signs(line: str) -> str:
    return "".join([sign for sign in _PAIRED if line.count(sign) == 1])


def as_paragraph(line: str) -> str:
    """`line`, kept from passing for a heading, list, quotation or rule."""
    start = _BLOCK_START.match(line)
    return f"{start[0]}\\{line[start.end() :]}" if start else line


def link(label: str, address: str) -> str:
    """`label` is Markdown already. An address that would run code is left out."""
    if _RUNS_CODE.match(address):
        return label
    label = re.sub(r"\\.|([\[\]])", lambda found: f"\\{found[1]}" if found[1] else found[0], label)
    return f"[{label}]({_UNSAFE_IN_ADDRESS.sub(lambda found: f'%{ord(found[0]):02X}', address)})"


def note_mark(label: str) -> str:
    return "[^{}]".format(re.sub(r"[^\w-]", lambda found: f"{ord(found[0]):x}", label))


def inline(runs: list[Run]) -> str:
    if len(runs) == 1 and runs[0] == Run(runs[0].text):
        return escaped(runs[0].text.strip())
    whole = "".join([run.text for run in runs])
    lone = None
    if NEEDS_CARE.search(whole):  # the marks that are added count as well
        marks = (
            sign
            for run in runs
            for sign in compress("*~$", (run.bold or run.italic, run.struck, run.kind == "math"))
        )
        lone = _lone_signs(whole + "".join(marks))
    line = ""
    for address, linked in groupby(runs, _address):
        text = _styled(linked, lone, line[-1:])
        if address and text.strip():
            text = link(text, address)
            line = line[:-1] + "\\!" if line.endswith("!") else line  # or it would be a picture
        line += text
    line = line.strip().removeprefix("<br>")
    return (line if whole.rstrip().endswith("<br>") else line.removesuffix("<br>")).strip()


def _styled(runs: Iterable[Run], lone: str | None, preceding: str) -> str:
    """`lone` is None where the line has nothing to escape."""
    groups = [(look, [run.text for run in alike]) for look, alike in groupby(runs, _look)]
    line = preceding
    for position, (look, texts) in enumerate(groups, 1):
        text, kind = "".join(texts), look[0]
        if look == _PLAIN and lone is None and not line.endswith("]"):
            line += text
        elif kind == "note":
            line += "".join(map(note_mark, texts))
        elif kind == "math":
            line += " ".join(_math(formula) for formula in texts if formula.strip())
        elif not (core := text.strip()):
            line += escaped(text)
        else:
            before, _, after = text.partition(core)
            if lone is not None:
                before, core, after = escaped(before), escaped(core, lone), escaped(after)
            line += before
            following = after or ("".join(groups[position][1]) if position < len(groups) else "")
            marked = _marked(core, look, line[-1:], following[:1])
            would_link = line.endswith("]") and marked.startswith(("(", ":"))
            line += ("\\" if would_link else "") + marked + after
    return line[len(preceding) :]


def _math(latex: str) -> str:
    return "${}$".format(re.sub(r"<(?=\S)", "< ", " ".join(latex.split())).replace("](", "] ("))


def _marked(text: str, look: Look, before: str, after: str) -> str:
    """`before` and `after` are the characters on either side."""
    if not text:  # it was all control characters
        return ""
    kind, script, bold, italic, struck = look
    if script:
        text = f"<{script}>{text}</{script}>"
    if bold or italic or struck:
        # CommonMark ignores a mark between punctuation and a letter, as in `**(주)**한빛`.
        if (
            (text[0].isalnum() or not before.isalnum())
            and (text[-1].isalnum() or not after.isalnum())
            and before not in ("*", "~")
            and not (struck and (bold or italic))
        ):
            sign = "~~" if struck else "".join(compress(("**", "*"), (bold, italic)))
            text = f"{sign}{text}{sign}"
        else:
            for tag in compress(("em", "strong", "del"), (italic, bold, struck)):
                text = f"<{tag}>{text}</{tag}>"
    return _FRAMES[kind].format(text) if kind in _FRAMES else text
