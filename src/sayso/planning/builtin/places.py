"""Words that point at a folder without naming it: here, there, up, the top."""

import re
from typing import Literal

Pointer = Literal["here", "there", "same", "up", "root", "everywhere", "home"]

_PLACE = r"""(?:\s?(?:폴더|디렉[토터]리|경로|위치|곳|자리|dir\w*|dri\w*ory
    |f[old]{3}er|location|path|place|level|one))?"""
_STEPS = r"(?:\S{1,2}\s?(?:단계|칸|개|번|레벨|층))"
_PHRASES: dict[Pointer, str] = {
    "here": rf"""(?:지금\s)?(?:여기|요기|여그|이곳|이쪽|이리|여따|이\s?[안밑])(?:\s{_PLACE})?
        | (?:이|요|현|현재|지금)(?:\s(?:있는|보는|보고\s있는|작업|작업\s중인))?{_PLACE}
        | \./? | \$?\(?pwd\)? | cwd | (?:of\s)?these | (?:right\s|over\s|on\s)?here
        | where\s(?:i\sam|we\sare)(?:\snow)?
        | (?:this|(?:cur\w{{1,4}}t|present)(?:\swork(?:ing)?)?|working){_PLACE}
          (?:\stree|\shierarchy)?""",
    "there": rf"""거기 | 거따 | 그곳 | 그리 | 그쪽 | 저기 | 그\s?(?:안|속|밑|아래) | 안 | 안쪽
        | (?:그|해당|그\s새|방금\s만든|새로\s만든|만든|풀린){_PLACE}
        | it | there | in | inside | that(?:\snew)?{_PLACE} | new\s(?:folder|directory|one)""",
    "same": rf"""(?:같은|동일한?|제|원래|있던){_PLACE} | 옆 | same{_PLACE} | place
        | (?:right\s)?(?:next\sto|beside|alongside)(?:\sit)? | where\sit\sis""",
    "root": rf"""(?:(?:맨|제일|가장)\s?(?:위|처음|상위|바깥|꼭대기)|처음|최상[위단]|루트)
        (?:\s(?:루트|최상위))?{_PLACE} | / | all\sthe\sway\s(?:up|back|out)
        | (?:very\s)?(?:root|top(?:[-\s]?(?:level|most))?|main|workspace\sroot){_PLACE}""",
    "everywhere": rf"""(?:전체|모든)(?:\s폴더)?
        | (?:이\s)?(?:작업\s?공간|컴퓨터|워크스페이스)(?:\s전체)?
        | (?:any|every)where | (?:every|all){_PLACE}s?
        | (?:(?:any|every)where\s)?(?:(?:on|across)\s)?(?:the\s|my\s)?(?:whole\s|entire\s|this\s)?
          (?:workspace|computer|laptop|machine|pc|system|file\s?system|drive|disk)""",
    "up": rf"""(?:바로\s)?(?:{_STEPS}\s?)?(?:상위|위|윗|뒤|이전|밖|바깥|부모)쪽?{_PLACE}
          (?:(?:으?로)?\s{_STEPS})?
        | {_STEPS} | (?:back\s)?(?:\w+\s(?:levels?|folders?|director(?:y|ies)|dirs?|steps?)\s)?
          (?:up|back|out|above|higher|parent|previous|enclosing){_PLACE}
          (?:\s(?:by\s)?(?:an?|one|two|three|four|\d|twice)(?:\s\w+)?)?
        | out\sof\s(?:here|this\sfolder)
        | (?:folder|directory|level|one)\s(?:above|up)(?:\sthis(?:\sone)?)?""",
    "home": rf"~/? | \$\{{?home\}}?/? | (?:user'?s?|your|my|내)\s(?:home|홈){_PLACE}",
}
_BEFORE = r"(?:(?:in|in\s?to|inside|to|from|under|over)\s)?(?:(?:the|my|a)\s)?"
_AFTER = r"(?:\s?안)?(?:에서|에다가?|에|서|다가?|으?로|의)?(?:\s있는?)?(?:\s(?:pls|please))?"
_POINTERS = {
    name: re.compile(f"{_BEFORE}(?:{phrases}){_AFTER}", re.VERBOSE)
    for name, phrases in _PHRASES.items()
}


def pointer(words: str) -> Pointer | None:
    words = words.lower().strip()
    return next((name for name, pattern in _POINTERS.items() if pattern.fullmatch(words)), None)
