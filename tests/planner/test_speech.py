"""Everything that a command declares about its speech is true of the shipped model."""

import re
from pathlib import Path

import pytest

from sayso import Session
from sayso.commands import catalog
from sayso.commands.catalog.help.samples import sample_of
from sayso.commands.framework import registry
from sayso.commands.framework.fields import fields_of
from sayso.commands.framework.speech import speech_files, speeches
from sayso.commands.selection.arguments import Selection
from sayso.contract.language import speaking
from sayso.demo import build
from sayso.planning.builtin import lexicon, tagger
from sayso.planning.builtin.planner import read_builtin
from sayso.workspace.paths import Paths
from sayso.workspace.view import View
from training import markup

COMMANDS = [command for name in registry.names() for command in registry.family(name)]
PAGING = {"limit", "offset", "max_findings"}  # said as "more"
OPTIONS = [
    pytest.param(speech, option, sentence, id=sentence)
    for speech in speeches().values()
    for option in speech.options
    for sentence in option.example
    if re.search(speech.words, sentence.lower()) or not speech.shared_options
]


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    root = tmp_path_factory.mktemp("samples")
    build(root)
    return root


def steps_for(sentence, root, before=""):
    session = Session(root)
    session.run(before) if before else None
    reading = read_builtin(sentence, session.situation)
    assert reading.steps, reading.question or reading.error
    return reading.steps


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_each_command_and_option_can_be_said_or_is_marked_as_typed_only(command):
    verbs = [speech for speech in speeches().values() if speech.command == command.name]
    if not verbs:
        assert any(command.name in file.get("typed_only", ()) for file in speech_files())
        return
    said = set(PAGING)
    for speech in verbs:
        said |= {*speech.fixed, *speech.finished, *speech.typed_only}
        said |= {slot.argument for slot in speech.slots}
        said |= {name for option in speech.options for name in option.values}
        said |= {speech.argument} if speech.takes == "each" else set()
        said |= set(Selection.__struct_encode_fields__) if speech.takes != "nothing" else set()
    assert {field.name for field in fields_of(command.arguments)} - said == set()


def test_the_model_knows_just_the_declared_verbs():
    assert tagger.load().verbs == markup.VERBS


@pytest.mark.parametrize("speech", speeches().values(), ids=speeches())
def test_each_verb_has_its_sentences_beside_it(speech):
    folder = speech.command.split()[0].replace("-", "_")
    lines = markup.lines_of(Path(catalog.__path__[0], folder, "sentences.txt"))
    assert sum(markup.parse(line)[0].verb == speech.verb for line in lines) >= 20


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("verb", [verb for verb in speeches() if verb != "restore"])
def test_each_sample_asks_for_its_command(samples, verb, language):
    speech, session = speeches()[verb], Session(samples)
    with speaking(language):
        sentence = sample_of(speech, Paths(View(session.bounds), str(samples)))
    [step] = steps_for(sentence, samples, before="ls Downloads")
    assert step.command.name == speech.command


@pytest.mark.parametrize(("speech", "option", "sentence"), OPTIONS)
def test_each_example_sets_its_option(samples, speech, option, sentence):
    step = steps_for(sentence, samples)[-1]
    for name, value in option.values.items():
        field = next((f for f in fields_of(step.command.arguments) if f.name == name), None)
        if field is None:  # its `finish` turns it into other arguments
            assert step.values.keys() & {*speech.finished}
        elif value in ("#", "$", "date", "year/month"):  # `finish` works these out
            assert name in step.values
        else:
            assert getattr(step.arguments, field.attribute) == value


@pytest.mark.parametrize(
    ("table", "name"), [(table, name) for table, rows in lexicon.tables().items() for name in rows]
)
def test_each_rule_of_the_lexicon_matches_its_examples(table, name):
    _, *examples = lexicon.tables()[table][name]
    assert examples and all(lexicon.pattern(table, name).search(one) for one in examples)
