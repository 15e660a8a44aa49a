from pyramid_host.table.notices import Heard
from pyramid_host.terminal.text import heard_line


def test_an_answer_at_the_meeting_is_not_shown_as_ignored():
    assert heard_line(Heard("act", None, "that's everyone"), None) == "that's everyone"
