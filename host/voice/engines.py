"""The speech engines. They run only inside the worker process, and render to a file."""

import json
import threading
import time
import wave
from pathlib import Path
from typing import Any, NamedTuple

WORDS_PER_MINUTE = 175
_WINDOWS_ENGLISH = 9  # the low ten bits of a language's number
# The first of macOS's English voices by the alphabet are jokes, such as Albert and Bad News.
_PLAIN_VOICES = ("Samantha", "Daniel", "Karen", "Moira", "Tessa", "Alex")


class Voice(NamedTuple):
    id: str
    name: str
    english: bool


class SystemEngine:
    """The operating system's own voices, through pyttsx3."""

    def __init__(self, voice_id: str) -> None:
        import pyttsx3

        self._engine = pyttsx3.init()
        self._finished = threading.Event()
        self._errors: list[Exception] = []
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        self._engine.connect("error", lambda exception, **_: self._errors.append(exception))
        self.remark = ""
        if voice_id := voice_id or self._english_instead():
            self._engine.setProperty("voice", voice_id)

    def voices(self) -> list[Voice]:
        if self._engine.driver_name == "sapi5":
            # pyttsx3 fails on the whole list if one voice has two languages ("409;9") or lacks an age.
            return [
                Voice(token.Id, token.GetDescription().strip(), _speaks_english(token))
                for token in self._engine.proxy._driver._tts.GetVoices()
            ]
        return [
            Voice(str(voice.id), str(voice.name).strip(), any(map(_is_english, voice.languages or ())))
            for voice in self._engine.getProperty("voices")
        ]

    def _english_instead(self) -> str:
        """The system's own voice speaks the laptop's language."""
        english = [voice for voice in self.voices() if voice.english]
        if not english:
            self.remark = "This computer has no English voice, so the host will be hard to follow."
        if not english or self._engine.getProperty("voice") in (voice.id for voice in english):
            return ""
        plain = [voice for name in _PLAIN_VOICES for voice in english if voice.name.startswith(name)]
        return (plain or english)[0].id

    def render(self, text: str, speed: float, path: Path) -> None:
        self._finished.clear()
        self._engine.setProperty("rate", round(WORDS_PER_MINUTE * speed))
        self._engine.proxy.setBusy(False)  # applies the settings now
        self._wait_for_espeak()  # or runAndWait would cancel them
        # runAndWait leaves the driver marked idle, so the next call would end its loop before it starts:
        # the cause of silence, or a hang, from the second sentence on. Make every call like the first.
        self._engine.proxy.setBusy(True)
        self._engine.save_to_file(text, str(path))
        self._engine.runAndWait()
        if self._errors:
            raise self._errors.pop()
        if self._engine.driver_name == "espeak":  # which returns before the file is written
            self._finished.wait()
            self._wait_for_espeak()

    def _wait_for_espeak(self) -> None:
        """It works through its orders on a thread of its own."""
        if self._engine.driver_name == "espeak":
            from pyttsx3.drivers import _espeak

            while _espeak.IsPlaying():
                time.sleep(0.001)


def _is_english(language: object) -> bool:
    return str(language).lower().replace("_", "-").partition("-")[0] == "en"


def _speaks_english(token: Any) -> bool:
    try:
        numbers = [int(number, 16) for number in token.GetAttribute("Language").split(";")]
    except Exception:  # a COMError, if the voice names no language
        return False
    return numbers[0] & 0x3FF == _WINDOWS_ENGLISH


class PiperEngine:
    """A neural voice."""

    remark = ""

    def __init__(self, model: str) -> None:
        import onnxruntime
        from piper import PiperConfig, PiperVoice

        # Not PiperVoice.load, whose threads take every core and spin while idle, starving the recogniser.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 2
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False  # it would keep a plan for every length of sentence
        options.enable_cpu_mem_arena = False  # the arena would keep the longest sentence's memory for good
        self._voice = PiperVoice(
            session=onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"]),
            config=PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
        )
        self._voice.phonemize("Ready.")  # loads the dictionary now, and not during the first reply

    def render(self, text: str, speed: float, path: Path) -> None:
        from piper import SynthesisConfig

        config = SynthesisConfig(length_scale=self._voice.config.length_scale / speed)
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, self._voice.config.sample_rate, 0, "NONE", ""))
            for chunk in self._voice.synthesize(text, config):
                file.writeframes(chunk.audio_int16_bytes)
