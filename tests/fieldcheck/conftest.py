import pytest


@pytest.fixture
def check(workspace):
    """Check `data` against `rules`. `others` are further files."""

    def run(data, rules, *words, name="data.csv", others=None):
        workspace.make({name: data, "rules.yaml": rules, **(others or {})})
        return workspace.sayso("fieldcheck", name, *words)

    return run


@pytest.fixture
def found(check):
    """The findings as (location, rule) pairs, or with the given keys in place of the rule."""

    def run(data, rules, *words, keys=("rule_id",), **files):
        ran = check(data, rules, *words, **files)
        assert ran.code in (0, 1), ran.findings
        return [(finding["location"], *(finding[key] for key in keys)) for finding in ran.findings]

    return run
