from pathlib import Path

import pytest

from pyramid_host.errors import UserError
from pyramid_host.language.grammar_files import GrammarFile, LinesFile, check_grammar, check_lines, parse_file

GRAMMARS = Path(__file__).parents[2] / "grammars"


@pytest.mark.parametrize(
    ("right", "slip", "message"),
    [
        ('"scratch that"', '"(scratch that"', "commands.undo.clear has unmatched"),
        ('"scratch that"', '"scratch that)"', "commands.undo.clear has unmatched"),
        ('"scratch that"', '"(scratch that]"', "commands.undo.clear has unmatched"),
        ('"scratch that"', '"scratch that|"', "commands.undo.clear has an empty choice"),
        ('"scratch that"', '""', "commands.undo.clear has an empty choice"),
        ('"scratch that"', '"[scratch that]"', "commands.undo.clear needs a word"),
        ('"scratch that"', '"scratch {that"', "commands.undo.clear has a stray mark"),
        ('"drop the {old}"]\nexp', '"drop the {odl}"]\nexp', "commands.drop_card.clear uses {odl}"),
        ('"show.clear"', '"shwo.clear"', "commands.challenge.then names shwo.clear"),
        ('clear = ["redo', 'claer = ["redo', "commands.redo.claer is no known key"),
        ('clear = ["redo [that]"]', 'clear = "redo"', "commands.redo.clear"),
        ('before = "[<filler>', 'before = "[<before>', "pieces.before uses <before>"),
        ("[pieces]", "[pieces", "line"),
    ],
)
def test_a_slip_in_the_grammar_is_named_with_its_file_and_key(right, slip, message):
    text = (GRAMMARS / "commands.toml").read_text("utf-8")
    assert right in text
    with pytest.raises(UserError) as raised:
        parse_file(text.replace(right, slip), GrammarFile, "commands.toml", check_grammar)
    assert str(raised.value).startswith("commands.toml: ")
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("slip", "message"), [('"{name passes."', "stray brace"), ("[]", "empty"), ("3", "")]
)
def test_a_slip_in_the_lines_is_named(slip, message):
    text = (GRAMMARS / "lines.toml").read_text("utf-8").replace('redone = "Redone."', f"redone = {slip}")
    with pytest.raises(UserError, match=f"lines.redone.*{message}"):
        parse_file(text, LinesFile, "lines.toml", check_lines)
