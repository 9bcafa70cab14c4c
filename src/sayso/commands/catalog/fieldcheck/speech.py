import re

from sayso.commands.framework.request import Request
from sayso.commands.framework.speech import Doubt, Draft, Finder, Unclear
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import tr
from sayso.workspace.names import split_extension

_REQUIRED = (
    r"(?:[비빈]\S*|없으면|누락\S*|공란\S*) ?(?:있으면 )?(?:안|오류|불가|금지)|필수"
    r"|(?:있|적|채워|들어가)\S*야|required|mandatory|filled"
    r"|(?:not|n't|never|no) (?:be )?(?:left )?(?:empty|blank|missing)"
)
_UNIQUE = (
    r"(?:겹|중복|같은)\S* ?(?:\S+ )?(?:안|불가|금지|없)|유일|고유"
    r"|unique|no duplicates|(?:not|n't|never) (?:be )?(?:repeat|duplicate)"
)
_ONE_OF = re.compile(
    r"(?i)(?:.*one of |.*\bbe (?:either )?)?(.+?(?:, ?| or | 또는 |이?나 ).+?)"
    r"(?: ?중.*|만(?: .*)?|이?어야.*|여야.*)?"
)
_FORBIDDEN = re.compile(r"(?i)(.+?)(?:이|으)?면 (?:안|오류).*|.*(?:not|n't|never) (?:be )?(.+)")
_DEMANDED = re.compile(
    r"(?:.*(?:must|should|to) be |is )?(.+?)(?:이?[어여아]?야.*)?", re.IGNORECASE
)
_SIGNS = {"음수|마이너스|negative": "under 0", "양수|positive": "over 0", "보다 ?커": "보다 큰"}


def prepare(request: Request, _: Finder) -> Request:
    """A YAML file is the rules, wherever it is named."""
    rules = [name for name in request.all("file") if name.plain.lower().endswith((".yaml", ".yml"))]
    return request.swapped(rules[0], rules[0].as_role("with")) if rules else request


def finish(draft: Draft) -> list[Step]:
    values = draft.values
    if values.pop("mark", False):
        values["annotate"] = split_extension(values["data"])[0] + tr("_checked.xlsx", "_검사.xlsx")
    return [draft.step("fieldcheck validate")]


def finish_rule(draft: Draft) -> list[Step]:
    from sayso.commands.tables.speech import Columns

    facts, said = draft.request.all("fact"), draft.request.all("how")
    if not (facts and said):
        question = tr("Which column, and what must it be?", "어느 열이 어때야 하나요?")
        raise Unclear(question, "how" if facts else "fact")
    columns = Columns(draft, {"paths": [draft.values["data"]]})
    names = [columns.named(phrase.plain) for phrase in facts]
    words = " ".join(phrase.plain for phrase in said)
    flags = {"required": _REQUIRED, "unique": _UNIQUE}
    if rule := {flag: True for flag in flags if re.search(flags[flag], words, re.IGNORECASE)}:
        return [draft.step("fieldcheck add", column=names, **rule)]
    if must := _claim(words, names, draft):
        return [draft.step("fieldcheck add", must=must)]
    if not (listed := _ONE_OF.fullmatch(words)) or re.search(r"안 ?[돼되]|\bnot\b|n't", words):
        draft.doubts.append(Doubt("unsupported", words))
        return [make_step("fieldcheck validate", data=draft.values["data"])]
    values = re.split(r",? or |, ?| 또는 |이?나 ", listed[1])
    return [draft.step("fieldcheck add", column=names, values=values)]


def _claim(words: str, columns: list[str], draft: Draft) -> str:
    """The expression for a bound on a number or a date."""
    forbidden = _FORBIDDEN.fullmatch(words)
    found = forbidden or _DEMANDED.fullmatch(words)
    bound = found[found.lastindex or 0] if found else ""
    for said, plain in _SIGNS.items():
        bound = re.sub(said, plain, bound)
    condition = draft.condition_in(bound)
    if not condition or condition.kind not in ("amount", "date"):
        return ""
    tests = map(condition.expression, columns)
    return " and ".join(f"not ({test})" if forbidden else test for test in tests)
