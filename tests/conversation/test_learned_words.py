"""sayso offers to remember what an answer showed a word to mean."""

import pytest

from sayso.session import Session
from tests.conversation.office import Talk, changes


@pytest.fixture
def answered(talk):
    """The result of a request whose unknown word an answer explained."""
    assert talk.say("카톡 폴더에 뭐 있어?").question
    return talk.say("Scans")


def test_a_word_is_offered_then_known_listed_and_forgotten(talk, office, answered):
    assert "카톡" in answered.offers[-1].label and "/Scans" in answered.offers[-1].label
    talk.say(str(len(answered.offers)))

    later = Talk(Session(office.root))
    assert "scan1.pdf" in later.say("카톡 폴더에 뭐 있어?").outcomes[0].output
    assert "/Scans" in later.say("what have you learned?").outcomes[0].output
    later.say("카톡은 잊어줘")
    assert Talk(Session(office.root)).say("카톡 폴더에 뭐 있어?").question


def test_nothing_is_learned_unless_the_offer_is_taken(office, answered):
    assert office.sayso("words", "list").data["words"] == []


@pytest.mark.parametrize("line", ["카톡 지워줘", "카톡 파일 지워줘"])
def test_a_learned_word_never_widens_a_removal(talk, office, line):
    office.make({"카톡.txt": "k"})
    unaided = changes(Talk(Session(office.root)).say(line))
    talk.say("words learn 카톡 Scans")
    assert changes(Talk(Session(office.root)).say(line)) <= unaided
