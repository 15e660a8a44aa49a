import pytest

from pyramid_host.hearing.lines import Candidate, Line, Lull
from pyramid_host.storage.house import House
from pyramid_host.storage.settings import SettingsFile
from pyramid_host.table.host import Host
from pyramid_host.table.lobby import Lobby
from pyramid_host.table.notices import Notices, Said
from pyramid_host.table.reception import Reception, Wishes
from tests.table.voiced import voice

THREE = "Alice: Hi, I'm Alice;Bob: Hello, I'm Bob;Priya: Hi, I'm Freya, and I'm ready to play"


class Door:
    def __init__(self, names=(), engine="whisper-base", meeting=None, voices=True):
        self.now, self.lines, self._spoken = 0.0, [], 0.0
        notices, self.settings = Notices(), SettingsFile(print)
        notices.subscribe(lambda notice: isinstance(notice, Said) and self.lines.append(notice.text))
        self.lobby = Lobby(
            notices, self.settings, House(), lambda night, saved: Host(night, notices, self.settings, saved)
        )
        self.reception = Reception(self.lobby, self.settings, Wishes(meeting, voices, True), lambda: self.now)
        self.lobby.on_open = lambda host: self.reception.welcome(host, can_hear=True)
        if names:
            self.lobby.start(names, self.lobby.house)
        self.reception.ready(engine, {})

    def say(self, script, peak=0.3):
        """Returns the answer to the last line."""
        for line in script.split(";"):
            who, text = line.split(": ")
            self.lines.clear()
            self._spoken += 5
            for heard in (
                Line(
                    text, [Candidate(text, 7.0)], self._spoken, self._spoken + 1, voice=voice(who), peak=peak
                ),
                Lull(self._spoken + 5),
            ):
                if partner := self.reception.partner():
                    partner.hear(heard)
        return " ".join(self.lines)

    def whose(self, person):
        seat = self.lobby.host.speakers.known.who(voice(person))
        return None if seat is None else self.lobby.host.state.players[seat].name


@pytest.fixture
def door():
    door = Door()
    yield door
    door.lobby.close()


def test_from_the_greeting_to_the_deal(door):
    assert "Freya" in door.say(THREE)
    assert "Priya" in door.say("Priya: No, it's Priya")
    assert door.say("Bob: I'm starving;Alice: yeah;Bob: bullshit") == ""
    assert "Alice, Bob and Priya" in door.say("Bob: That's everyone")
    assert "Bullshit, with 4 rows?" in door.say("Bob: bullshit, four rows")
    door.say("Alice: yes")
    rules = door.lobby.host.state.rules
    assert (rules.game, rules.rows) == ("bullshit", 4)
    assert [door.whose(name) for name in ("Alice", "Bob", "Priya", "Dave")] == ["Alice", "Bob", "Priya", None]


def test_last_times_house_rules_are_offered_and_can_be_dropped(door):
    door.lobby.choose(House().with_rules(sideways=False, rows=3))
    assert "No sideways cards" in door.say(f"{THREE};Bob: That's everyone")
    door.say("Bob: standard rules;Alice: yes")
    assert door.lobby.host.state.rules == House().with_rules(rows=3).rules


def test_a_name_corrected_on_the_screen_keeps_its_voice(door):
    door.say(THREE)
    door.lobby.rename("Freya", "Priya")
    door.lobby.start(door.lobby.players, door.lobby.house)
    assert door.whose("Priya") == "Priya"


def test_a_name_is_corrected_or_taken_back_after_it_was_removed_on_the_screen(door):
    door.say(THREE)
    door.lobby.seat(["Alice"])
    door.say("Priya: No, it's Priya;Alice: scratch that")
    assert door.lobby.players == ("Alice",)


def test_a_namesake_is_asked_for_a_nickname(door):
    assert "nickname" in door.say("Alice: Hi, I'm Sam;Bob: Hi, I'm Sam")
    door.say("Bob: Hi, I'm Big Sam")
    assert door.lobby.players == ("Sam", "Big Sam")


def test_one_player_is_too_few_and_impossible_rows_are_explained(door):
    assert "Who else" in door.say("Alice: Hi, I'm Alice;Alice: that's everyone")
    assert "20" in door.say("Bob: Hi, I'm Bob;Bob: 99 rows")
    assert door.lobby.host is None


def test_a_lull_gets_one_question(door):
    door.say(THREE)
    for door.now in (20, 40, 60):
        door.reception.tick()
    assert door.lines.count("Anyone else?") == 1
    assert "Pyramid, with 5 rows?" in door.say("Bob: no")


def test_same_as_last_time():
    Door(("Zoë", "Bob")).lobby.close()
    door = Door()
    assert "same as last time" in " ".join(door.lines)
    door.say("Bob: Same as last time.")
    assert [player.name for player in door.lobby.host.state.players] == ["Zoë", "Bob"]
    door.lobby.close()


def test_same_as_last_time_keeps_whoever_has_just_said_hello():
    Door(("Alice", "Bob")).lobby.close()
    door = Door()
    door.say("Priya: Hi, I'm Priya;Bob: Same as last time.")
    assert [player.name for player in door.lobby.host.state.players] == ["Alice", "Bob", "Priya"]
    door.lobby.close()


@pytest.mark.parametrize("talk", ["no problem", "no way", "I'm going to have to get another chair"])
def test_talk_renames_and_seats_nobody(door, talk):
    door.say(f"{THREE};Priya: {talk}")
    assert door.lobby.players == ("Alice", "Bob", "Freya")


TWO = "Alice: hi I'm Alice;Bob: hi I'm Bob"


@pytest.mark.parametrize(
    ("script", "players"),
    [
        ("Alice: Alice;Bob: Bob;Alice: Bob;Bob: Gwendolyn", "Alice Bob"),
        ("Alice: Alice;Bob: Bob;Bob: Rob", "Alice Rob"),  # said again, more clearly
        (f"{TWO};Alice: that's everyone;Carol: I'm Carol", "Alice Bob Carol"),
        (f"{TWO};Carol: hey it's Carol", "Alice Bob Carol"),
        ("Priya: I'm Freya;Bob: I'm Bob;Bob: her name's Priya not Freya", "Priya Bob"),
        ("Priya: I'm Freya;Bob: I'm Bob;Alice: no it's Priya", "Priya Bob"),
        ("Alice: I'm DJ;Bob: it's Xiomara", "DJ Xiomara"),
        ("Alice: I'm Hannah and this is Josh", "Hannah Josh"),
        (f"{TWO};Alice: you forgot Dave", "Alice Bob Dave"),
        (f"{TWO};Carol: hi I'm Carol;Alice: Bob's not playing", "Alice Carol"),
        (f"{TWO};Carol: hi I'm Carol;Alice: Bob's not playing;Alice: scratch that", "Alice Bob Carol"),
        (f"{TWO};Alice: leave out the ice", "Alice Bob"),
    ],
)
def test_who_is_seated(door, script, players):
    door.say(script)
    assert door.lobby.players == tuple(players.split())


@pytest.mark.parametrize("done", ["that's all", "we're all here", "nobody else"])
@pytest.mark.parametrize("agreed", ["sure", "sounds good"])
def test_everyday_words_get_the_game_going(door, done, agreed):
    assert "Pyramid, with 5 rows?" in door.say(f"{TWO};Alice: {done}")
    door.say(f"Bob: {agreed}")
    assert door.lobby.host


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("how do you play", "We flip the pyramid"),
        ("explain sideways", "Every second card"),
        ("help", "Say yes"),
        ("four cards each", "already"),
    ],
)
def test_a_question_is_answered_and_starts_no_game(door, line, answer):
    assert answer in door.say(f"{TWO};Alice: that's everyone;Bob: {line}")
    assert door.lobby.host is None


def test_last_times_table_can_be_changed():
    Door(("Alice", "Bob", "Carol")).lobby.close()
    door = Door()
    assert "That's Alice and Bob." in door.say("Bob: same as last time but without Carol")
    door.lobby.close()


def test_skipping_leaves_the_keyboard_and_the_screen(door):
    assert "Type the names" in door.say("Bob: skip")
    assert door.reception.partner() is None
    door.lobby.start(("Alice", "Bob"), House())
    assert door.reception.partner() is door.lobby.host


@pytest.mark.parametrize(("peak", "remark"), [(0.005, "very quiet"), (1.0, "overloading")])
def test_the_level_is_remarked_on_once(door, peak, remark):
    assert remark in door.say("Alice: Hi, I'm Alice", peak)
    assert remark not in door.say("Bob: Hi, I'm Bob", peak)


def test_the_roll_call_learns_spellings_and_voices():
    door = Door(("Aoife", "Bob"), meeting=True)
    assert "Sounds good" in door.say("Bob: Hi, I'm Bob;Alice: Hi, I'm Eefe")
    assert door.settings.current.heard_as == {"Aoife": ("eefe",)}
    assert door.whose("Alice") == "Aoife"
    door.lobby.close()


def test_the_roll_call_takes_a_voice_that_it_knows_already():
    door = Door(("Aoife", "Bob"), meeting=True)
    for heard in (Line("it's Aoife", [], 0, 1, speaker=1), Lull(9)):
        door.reception.partner().hear(heard)
    assert "Bob, introduce" in door.lines[-1]
    door.lobby.close()


def test_with_vosk_the_host_says_once_that_it_cannot_tell_voices_apart_and_asks_when_it_can():
    door = Door(("Alice", "Bob"), engine="vosk")
    door.reception.ready("whisper-base", {})
    assert ["can't tell voices apart" in line for line in door.lines].count(True) == 1
    assert "teach me your voices" in door.lines[-1]
    door.lobby.close()


def test_with_voices_off_the_ears_are_asked_for_none():
    door = Door(voices=False)
    assert door.reception.partner().company().voices is None
    door.lobby.start(("Alice", "Bob"), House())
    assert door.reception.partner().company().voices is None
    assert "voices" not in " ".join(door.lines)
    door.lobby.close()


def test_names_in_one_list_are_as_many_players(door):
    door.say("Bob: Jon, John and Carol")
    assert door.lobby.players == ("Jon", "John", "Carol")


@pytest.mark.parametrize(("guest", "resumes"), [("Alice", True), ("Priya", False)])
def test_carry_on_resumes_after_hellos_from_that_nights_players(guest, resumes):
    first = Door(("Alice", "Bob", "Carol"))
    first.lobby.host.type("flip nine")
    first.lobby.close()
    door = Door()
    door.lobby.look_for_recent()
    door.say(f"Bob: Hi, I'm Bob;{guest}: Hi, I'm {guest};Bob: carry on")
    assert bool(door.lobby.host and door.lobby.host.state.flipped) == resumes
    door.lobby.close()
