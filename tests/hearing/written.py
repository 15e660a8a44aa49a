import numpy as np

from pyramid_host.audio.samples import silence
from pyramid_host.hearing.company import Company
from pyramid_host.hearing.transcriber import Transcriber


def lines_in(engine, samples, company=Company):
    """The settled ones."""
    written = Transcriber(engine, company).feed(np.concatenate([samples, silence(1.5)]))
    return [line for line in written if line.settled]
