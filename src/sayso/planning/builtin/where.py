"""A condition on a value, as people say it: `공급가액이 100만원 넘는`, `whose vendor is Acme`."""

import re
from datetime import date
from decimal import Decimal

from sayso.commands.framework.speech import Condition
from sayso.planning.builtin.quantities import MONTHS, count_in, period_in

_LEAD = (
    r"^(?:(?:whose|where|with|that|which|who|having|has|have|are|is|the|an?|its|their|only|for) )+"
)
_PARTICLE = r"(?:[이가은는] | )"
_UNITS = {"십": 10, "백": 100, "천": 1000, "만": 10**4, "억": 10**8}
_SCALES = {"k": 1000, "thousand": 1000, "m": 10**6, "million": 10**6}
_NUMBER = (
    r"[$₩€£]?(?:\d[\d,]*(?:\.\d+)?|(?<![가-힣])[일이삼사오육칠팔구]?(?=[십백천만억]))"
    r"(?: ?[십백천만억]+(?: ?\d[\d,]*)?| ?(?:thousand|million|k|m)\b)*"
)
_SPELLED = r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten)(?= (?:page|hour))"
_VERB = r"(?: [되하][가-힣]?| [쓴낸]| \S\S[한된]| 나온)?"
_IS = r"(?<![승확법개할라자성])인"  # but 승인 and 법인 are whole words
_COUNTER = (
    r"(?: ?(?P<unit>원|달러|쪽|페이지|장|개|명|시간|건|점|세|살|"
    r"won|dollars?|usd|euros?|pages?|hours?))?"
)
_AFTER = {
    ">=": r"이상",
    "<=": r"이하|이내|까지|(?:안|못) ?넘|넘지 ?않|or (?:less|under|below|fewer)",
    "<": r"미만|(?:안|못) ?[되돼]|보다 ?(?:작|적|낮|싼)|아래|밑",
    ">": r"초과|넘|보다 ?(?:크|큰|많|높|비싼)",
}
_BEFORE = {
    ">=": r"at least|no less than|not under|>=",
    "<=": r"at most|no more than|not over|up to|<=",
    ">": r"over|above|exceed\w*|(?:more|greater|higher|larger|bigger|longer) than|>",
    "<": r"under|below|(?:less|fewer|lower|smaller|shorter) than|<",
}
_COPULA = r"(?: (?:is|are|was|were|of))?"
_TIME = (
    r"\d ?[년월]|\d{4}|작년|올해|지난|이번|오늘|어제|[상하]반기|분기"
    rf"|last|this|today|yesterday|{'|'.join(MONTHS)}"
)
_DATED = {
    "작성": "작성일자",
    "발행": "발행일자",
    "발급": "발급일자",
    "계약": "계약일자",
    "due": "Due Date",
}


def condition_in(words: str, today: date) -> Condition | None:
    """None unless all of `words` is understood."""
    text = re.sub(_LEAD, "", " ".join(words.rstrip("?").split()), flags=re.IGNORECASE)
    text = re.sub(
        r"(?<=[인는은된한]) (?:것|거|건|행|줄)[들만]*$|(?<=[상하만과]) ?(?:것|거|건)[들만]*$",
        "",
        text,
    )
    text = re.sub(_SPELLED, lambda number: str(count_in(number[0])), text)
    text = re.sub(r"^(?:overdue|past due)$", "due date before today", text)
    text = re.sub(r"^(?:that )?(?:is |are )?(.+ \d+) days overdue$", r"days overdue \1", text)
    text = re.sub(r"^(.+) as (?:the|its|their) (.+)$", r"\2 is \1", text)
    found = _blank(text) or _range(text) or _amount(text) or _period(text, today) or _text(text)
    return found and found._replace(words=words)


def _blank(text: str) -> Condition | None:
    for test, pattern in (
        ("blank({})", r"(.+?)[이가]? (?:없는|빈|비어 ?있는|비었는|빠진|누락된?|공란인|안 적힌)"),
        ("blank({})", r"(?:no|without(?: an?)?|missing(?: an?)?) (.+)"),
        (
            "blank({})",
            r"(.+?) (?:is |are )?(?:blank|empty|missing)",
        ),
        ("present({})", r"(.+?)[이가]? (?:있는|적힌)|(.+?) is (?:filled in|not (?:blank|empty))"),
    ):
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            subject = found[found.lastindex or 0]
            if not re.search(r"\bnot$|[이가에] ", subject):
                return Condition(subject, "any", test)
    return None


def _range(text: str) -> Condition | None:
    found = re.fullmatch(
        rf"(?:(\D+?){_COPULA}{_PARTICLE})?(?:between |from )?({_NUMBER}) ?원? ?"
        rf"(?:and|to|에서|부터|이상|~) ?"
        rf"({_NUMBER}) ?원? ?(사이|까지|이하|미만)?[인의]?",
        text,
        re.IGNORECASE,
    )
    # In `10~50만원` the unit may be that of both.
    if not found or (re.search("[만억]", found[3]) and not re.search("[천만억]", found[2])):
        return None
    subject = re.sub(r"(?:^| )(?:is |are )?(?:between|from)$", "", found[1] or "")
    sign = "<" if found[4] == "미만" else "<="
    return Condition(
        subject, "amount", f"{_number(found[2]):f} <= {{}} {sign} {_number(found[3]):f}"
    )


def _amount(text: str) -> Condition | None:
    figure = rf"(?P<number>{_NUMBER}){_COUNTER}"
    subject = rf"(?:(?P<subject>\D+?){_COPULA}{_PARTICLE})??"
    signs = _AFTER | {">=": r"이상|or (?:more|over|above)|and (?:up|over|above)"}
    patterns = [
        *(
            (
                sign,
                rf"{subject}{figure}[이가을를]? ?(?:{said})[가-힣]{{0,3}}{_VERB}",
            )
            for sign, said in signs.items()
        ),
        *((sign, rf"{subject}(?:{said}) ?{figure}") for sign, said in _BEFORE.items()),
    ]
    for sign, pattern in patterns:
        found = re.fullmatch(pattern, text, re.IGNORECASE)
        if found and not re.search(
            r"않|아닌|\bno[t ]|n't", re.sub("넘지 ?않|no (?:more|less)|not (?:ov|und)er", "", text)
        ):
            said = re.sub(
                r"^(?:gave|paid|spent|costs?|costing|worth|owes?|totall?ing|runs? to)$",
                "",
                found["subject"] or "",
            )
            if not said and re.match("쪽|페이지|장|page", found["unit"] or ""):
                said = "pages"
            elif not said and re.match("개|명|시간|건|점|세|살|hour", found["unit"] or ""):
                said = {"개": "수량", "세": "나이", "살": "나이", "점": "점수"}.get(
                    found["unit"], found["unit"]
                )
            return Condition(said, "amount", f"{{}} {sign} {_number(found['number']):f}")
    return None


def _number(words: str) -> Decimal:
    """1500000 from `150만`, `백오십만` or `1.5m`."""
    total = group = digit = Decimal(0)
    for token in re.findall(r"\d[\d,]*(?:\.\d+)?|[a-z]+|[가-힣]", words.lower()):
        if token in _SCALES:
            digit *= _SCALES[token]
        elif token in "만억":
            total, group, digit = (
                total + ((group + digit) or 1) * _UNITS[token],
                Decimal(0),
                Decimal(0),
            )
        elif token in _UNITS:
            group, digit = group + (digit or 1) * _UNITS[token], Decimal(0)
        else:
            digit = Decimal(
                "영일이삼사오육칠팔구".index(token) if token.isalpha() else token.replace(",", "")
            )
    return (total + group + digit).normalize()


def _period(text: str, today: date) -> Condition | None:
    lower = text.lower()
    if not re.search(_TIME, lower) or re.search(r"아닌|않|\bnot\b|빼고|제외", lower):
        return None
    named = re.match(
        r"(\D+?일|\D*?(?:일자|날짜|기한|일시))[이가]? |(\D*date) (?:is |was )?", text, re.IGNORECASE
    )
    is_other = re.match(r"\S+[이가] |.+ (?:is|are) ", text) and not named
    period = period_in(lower[named.end() :] if named else lower, today)
    if not period or is_other:
        return None
    dated = next((label for word, label in _DATED.items() if word in lower), "")
    if not (named or dated) and (act := re.search(r"([가-힣]{2})(?:[된한]|하는)$", text)):
        dated = f"{act[1]}일"
    start, end = (f"'{day}'" for day in period)
    tests = {
        r"까지|until|through|\bby\b": f"{{}} < {end}",
        r"이전|[월일년] ?전|before": f"{{}} < {start}",
        r"이후|부터|since|\bfrom .* on": f"{{}} >= {start}",
        r"after|[월일년] ?[후뒤]": f"{{}} >= {end}",
    }
    test = next(
        (test for said, test in tests.items() if re.search(said, lower)), f"{start} <= {{}} < {end}"
    )
    return Condition(named[named.lastindex or 0] if named else dated, "date", test)


def _text(text: str) -> Condition | None:
    for negated, pattern in (
        (True, r"(?:(.+?)[이가] )?(.+?)[이가]? (?:아닌|빼고|제외한?)"),
        (True, r"(?:(.+?) )?(?:is not|isn't|are not|aren't|not|!=) (.+)"),
        (False, rf"(.+?)[이가] (.+?)(?:{_IS}|으?로(?: 된| 되어 ?있는| 나온| 적힌)?)?"),
        (False, rf"(\S+) (.+?)(?:{_IS}|으?로 (?:된|들어온|되어 ?있는))"),
        (False, r"(\w+ed by) (.+)"),
        (False, r"(.+?) (?:is|are|was|equals|==?) (.+)"),
        (False, rf"()(?:marked(?: as)? |from |in )?(.+?)(?:{_IS})?"),
    ):
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            values = [
                one.strip("\"'“”‘’") for one in re.split(r" or |이?나 |이?거나 | 또는 ", found[2])
            ]
            # A word of comparison that was not understood must not become a value.
            is_plain = not re.search(
                rf"{'|'.join(_AFTER.values())}|\b(?:{'|'.join(_BEFORE.values())}|not?|before|after)\b|[\"{{}}]",
                " ".join(values),
            )
            if not (is_plain and all(values)):
                return None
            listed = ", ".join(f'"{value}"' for value in values)
            test = f"{{}} {'not in' if negated else 'in'} [{listed}]"
            return Condition(found[1] or "", "text", test, tuple(values))
    return None
