"""Brings a model's files from the model hub, and checks each one."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from huggingface_hub import constants, get_session, hf_hub_url
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from .catalogue import File, Model

CONNECT_SECONDS = 4


class DownloadError(Exception):
    """The message is the cause, as a clause."""


def download(model: Model, folder: Path, *, progress: bool) -> None:
    console = Console(stderr=True)
    with Progress(
        "Downloading {task.description}",
        BarColumn(),
        DownloadColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not (progress and console.is_terminal),
    ) as bar:
        task = bar.add_task(model.name, total=model.size)
        for file in model.files:
            digest = hashlib.sha256()
            with (folder / file.name).open("wb") as target:
                for chunk in _chunks(model, file):
                    target.write(chunk)
                    digest.update(chunk)
                    bar.advance(task, len(chunk))
                    if target.tell() > file.size:
                        break
                target.flush()
                os.fsync(target.fileno())
            if digest.hexdigest() != file.sha256:
                raise DownloadError(f"{file.name} arrived damaged")


def _chunks(model: Model, file: File) -> Iterator[bytes]:
    # Not hf_hub_download: with no network it retries for over 20 s, while the guests wait.
    patience = constants.HF_HUB_DOWNLOAD_TIMEOUT
    timeout = (CONNECT_SECONDS, patience, patience, patience)
    endpoint = os.environ.get("HF_ENDPOINT", "").rstrip("/") or None
    connected = False
    try:
        # A mirror may keep only the newest revision. The checksum tells whether that is the same file.
        for revision in dict.fromkeys([model.revision, "main"]):
            url = hf_hub_url(model.source, file.path, revision=revision, endpoint=endpoint)
            with get_session().stream("GET", url, timeout=timeout, follow_redirects=True) as response:
                connected = True
                if response.status_code == 200:
                    yield from response.iter_bytes()
                    return
                if response.status_code != 404:
                    break
    except Exception as error:  # the hub's HTTP library, and so the errors' base class, varies by version
        cause = "the download was cut off" if connected else "the server could not be reached"
        raise DownloadError(f"{cause}: {' '.join(str(error).split()) or type(error).__name__}") from error
    raise DownloadError(f"the server refused it with HTTP {response.status_code}")
