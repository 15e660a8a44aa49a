import pytest

from simulation.cases import Case
from simulation.outcomes import outcome


def judged(wanted, acts, *, asked=False, natural=False):
    return outcome(Case("any", "Alice,Bob", "flip jack", "", wanted), acts, asked=asked, natural=natural)


@pytest.mark.parametrize(
    ("wanted", "acts", "result"),
    [
        ("show nine", ["show nine"], "right"),
        ("show nine", ["show five"], "wrong"),
        ("flip two of clubs", ["flip two"], "wrong"),
        ("Bob drinks", ["Bob drinks", "Bob drinks"], "wrong"),
        ("Bob drinks", [], "missed"),
        ("flip two ; Bob drinks", ["flip two"], "missed"),
        ("two five nine ten", ["two five", "nine ten"], "right"),
        ("two five nine ten", ["two five nine"], "missed"),
        ("two five nine ten", ["two nine ten"], "wrong"),
        ("ignore", [], "right"),
        ("ignore", ["undo"], "wrong"),
    ],
)
def test_a_command_must_come_exactly(wanted, acts, result):
    assert judged(wanted, acts) == result


@pytest.mark.parametrize(
    ("wanted", "acts", "result"),
    [
        ("flip two of clubs", ["flip two"], "right"),
        ("proved", ["show jack"], "right"),
        ("proved", ["show nine"], "wrong"),
        ("bullshit", ["Alice calls bullshit"], "right"),
        ("Alice drinks", ["Bob drinks", "no Alice"], "right"),
        ("change to two", ["undo", "flip two"], "right"),
        ("bullshit ; busted", ["Alice calls bullshit on Bob", "Bob shows nine"], "right"),
        ("Bob proved", ["Bob shows jack"], "right"),
        ("Bob proved", ["Alice shows jack"], "wrong"),
        ("Bob gives Alice", ["Alice drinks"], "wrong"),
        ("Bob gives Alice | Alice drinks", ["Alice drinks"], "right"),
    ],
)
def test_in_natural_talk_the_effect_counts(wanted, acts, result):
    assert judged(wanted, acts, natural=True) == result


def test_a_question_is_right_only_where_it_was_wanted():
    results = [judged(wanted, [], asked=True) for wanted in ("ask", "ignore", "Bob drinks")]
    assert results == ["right", "asked", "asked"]
