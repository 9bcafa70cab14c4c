"""What the terminal's plan box and the page's must word alike."""

from msgspec import structs

from sayso.contract.places import place_in_words
from sayso.contract.report import Finding

_ORDER = {"error": 0, "warning": 1, "info": 2}


def gravest_first(findings: list[Finding]) -> list[Finding]:
    """A box folds only notes, so these must not come before a warning."""
    return sorted(findings, key=lambda finding: _ORDER[finding.severity])


def with_place_in_words(finding: Finding) -> Finding:
    return structs.replace(finding, location=place_in_words(finding.location))
