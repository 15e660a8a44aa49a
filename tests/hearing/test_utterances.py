import numpy as np
import pytest

from pyramid_host.audio.samples import RATE, silence
from pyramid_host.hearing.utterances import Segmenter
from tests.speech import spoken


@pytest.mark.parametrize("lead", [0, 0.2, 0.5, 1, 3])
@pytest.mark.parametrize("voice", ["espeak:en", "slt"])
def test_a_command_early_in_a_quiet_recording_is_one_whole_utterance(lead, voice):
    speech = spoken("seven of hearts", voice)
    found = [u for u in Segmenter().feed(np.concatenate([silence(lead), speech, silence(1)])) if not u.early]
    assert len(found) == 1
    assert found[0].end + found[0].margins[1] / RATE > lead + len(speech) / RATE - 0.05
