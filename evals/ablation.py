"""Names the rules of the lexicon without which no case of the sets ends otherwise."""

import re
from collections import defaultdict
from functools import cache
from unittest.mock import patch

from evals.scoring import SETS, attempt, cases_in, prepared
from sayso.planning.builtin import lexicon, scorer, tagger

# The other tables are vocabulary: a word that no case uses is still a word.
RULES = [(table, name) for table in ("caution", "aside", "cue") for name in lexicon.tables()[table]]
_NEVER = re.compile("(?!)(.)(.)")


class _Watched:
    """A pattern that notes whether it has matched anything."""

    def __init__(self, pattern: re.Pattern, note) -> None:
        self._pattern, self._note = pattern, note
        self.pattern = pattern.pattern

    def __getattr__(self, method: str):
        def call(*arguments):
            if self._pattern.search(arguments[-1]):
                self._note()
            return getattr(self._pattern, method)(*arguments)

        return call


def _outcome(case: dict, pattern) -> tuple[str, str]:
    lexicon.kind_of.cache_clear()
    scorer.words_of.cache_clear()
    with patch.object(lexicon, "pattern", pattern):
        return attempt(case)[1:]


def main() -> None:
    real, matching = lexicon.pattern, defaultdict(dict)
    with (
        prepared(cases_in(sorted(SETS.iterdir()))) as cases,
        patch.object(tagger, "scores", cache(tagger.scores)),
    ):
        outcomes = {}
        for case in cases:

            def watched(*rule, case=case):
                return _Watched(real(*rule), lambda: matching[rule].update({case["id"]: case}))

            outcomes[case["id"]] = _outcome(case, watched)
        for rule in RULES:

            def without(*other, rule=rule):
                return _NEVER if other == rule else real(*other)

            if all(_outcome(case, without) == outcomes[id] for id, case in matching[rule].items()):
                print(f"changes no outcome: {'.'.join(rule)}", flush=True)


if __name__ == "__main__":
    main()
