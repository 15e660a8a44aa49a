import pytest

from pyramid_host.downloads import store
from pyramid_host.hearing.engines import VOSK_MODEL, load_whisper
from pyramid_host.hearing.vosk import Vosk


@pytest.fixture(scope="package", params=["whisper", "vosk"] if store.find(VOSK_MODEL) else ["whisper"])
def recogniser(request):
    return load_whisper(None) if request.param == "whisper" else Vosk(store.fetch(VOSK_MODEL))
