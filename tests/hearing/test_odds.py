from pyramid_host.hearing.policy import judge
from pyramid_host.hearing.whisper.odds import against_talk
from pyramid_host.hearing.whisper.search import Found
from tests.speech import babble
from tests.table.seated import Table


def verdict(text, chance, ran_on):
    words, situation = tuple(text.split()), Table().host.situation()
    found = Found({words: chance}, chance, {words: ran_on})
    return judge(against_talk(found, babble(16000), situation.phrases), situation).verdict


def test_a_command_gets_the_benefit_of_the_doubt_unless_more_words_follow_it():
    assert verdict("flip three of spades", 0.1, ran_on=0.0) == "act"
    assert verdict("flip three of spades", 0.1, ran_on=0.8) == "ignore"
