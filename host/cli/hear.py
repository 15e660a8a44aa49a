"""`hear`: what would the host make of these recordings?"""

import argparse
import sys
import time
from pathlib import Path

from ..audio.files import stream_recording
from ..errors import UserError
from ..hearing.engines import load_recogniser
from ..hearing.recogniser import Recogniser
from ..hearing.transcriber import Transcriber
from ..language.names import clean_names
from ..storage.house import House
from ..storage.saved_night import Setup, begin
from ..storage.settings import SettingsFile
from ..table.host import Host
from ..table.notices import Heard, Notice, Notices
from . import json_lines, options, voice_of

EXAMPLES = """examples:
  pyramid-host hear flip.wav --players Alice,Bob,Carol
  pyramid-host hear shout.mp3 --players Alice,Bob,Carol --after "flip seven" --after "Alice drinks" --json
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="WAV, FLAC, OGG or MP3")
    parser.add_argument("--players", required=True, metavar="A,B,C")
    parser.add_argument("--after", action="append", default=[], metavar="LINE", help="a command given before")
    options.add_json_option(parser)
    options.add_game_options(parser)
    options.add_hearing_options(parser)
    voice_of.add_options(parser)


def run(args: argparse.Namespace) -> int:
    names = clean_names(options.names_from([args.players]))
    setup = Setup(names, options.house_from(args, House()), time.time())
    settings = SettingsFile(_remark, read_only=True)
    grammar = _Rehearsal(args, setup, settings).host.grammar
    voice_of.check(args.voice_of, grammar.names)
    for file in args.files:
        stream_recording(Path(file))  # refuses a bad file before a model is loaded
    recogniser = load_recogniser(options.engine_from(args, settings), grammar, _remark)
    voices = voice_of.learn(args.voice_of, recogniser)
    if args.voice_of and recogniser.name == "vosk":
        _remark("Vosk cannot tell voices apart, so --voice-of is not used. Use --engine whisper.")
    for file in args.files:
        rehearsal = _Rehearsal(args, setup, settings)
        rehearsal.host.speakers.enabled = not args.no_voices
        for name, prints in voices.items():
            rehearsal.host.speakers.teach(name, prints)
        rehearsal.hear(file, recogniser)
    return 0


class _Rehearsal:
    """A host that saves nothing and says nothing, in the state that the --after lines leave."""

    def __init__(self, args: argparse.Namespace, setup: Setup, settings: SettingsFile) -> None:
        self._notices = Notices()
        self._transcriber: Transcriber | None = None
        self._reported = False
        self._json = args.json
        self.host = Host(
            begin(setup),
            self._notices,
            settings,
            clock=self._position,
            mode=args.listen,
            grammar=options.grammar_from(args),
        )
        for line in args.after:
            if not self.host.type(line, as_if_spoken=True):
                raise UserError(
                    f"--after {line[:60]!r} is not a command. Try: {'; '.join(self.host.examples())}."
                )

    def hear(self, file: str, recogniser: Recogniser) -> None:
        """A file in which nothing stands out still gets one line."""
        self._transcriber = Transcriber(recogniser, self.host.company)
        self._notices.subscribe(lambda notice: self._report(file, notice))
        for line in self._transcriber.follow(stream_recording(Path(file), progress=True)):
            self.host.hear(line)
        if self._transcriber.heard_nothing:
            _remark(f"{file} is silent, or too faint against its background. Record it louder, or closer.")
        if not self._reported:
            self._report(file, Heard("ignore", None, ""))

    def _position(self) -> float:
        return self._transcriber.now if self._transcriber else 0.0

    def _report(self, file: str, notice: Notice) -> None:
        if isinstance(notice, Heard):
            self._reported = True
            if self._json:
                json_lines.print_notice(notice, file=file)
            else:
                print(f"{file} at {self._position():.1f} s: {notice.verdict} {notice.command or ''}".rstrip())


def _remark(text: str) -> None:
    print(text, file=sys.stderr)
