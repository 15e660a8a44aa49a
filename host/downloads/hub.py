"""Brings files from the model hub. Its library does the retrying and the resuming."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any, BinaryIO, cast

from huggingface_hub import constants, get_session, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError

# Not hf_hub_download, which calls this too, but throws a partial file away when it gives up.
from huggingface_hub.file_download import http_get
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from . import checksums
from .catalogue import File, Model

CONNECT_SECONDS = 4

constants.DOWNLOAD_CHUNK_SIZE = 64 * 1024  # a cut costs the chunk on its way, which is otherwise 10 MB
logging.getLogger("huggingface_hub").handlers.clear()  # its retries belong in the log, not over the game


class DownloadError(Exception):
    """The message is the cause, as a clause."""


def check_connection(model: Model) -> None:
    """With no network at all, retrying would only keep the guests waiting."""
    with _failing_as("the server could not be reached"):
        url = _url(model, model.files[0], model.revision)
        get_session().head(url, timeout=CONNECT_SECONDS, follow_redirects=False)


def download(model: Model, files: Sequence[File], folder: Path, *, progress: bool) -> None:
    """Goes on from whatever of each file is there."""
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
        for file in files:
            task = bar.add_task(f"{model.name}: {file.name}", total=file.size)
            _complete(model, file, folder / file.name, partial(bar.update, task))


def _complete(model: Model, file: File, path: Path, show: Callable[..., None]) -> None:
    here = path.stat().st_size if path.exists() else 0
    # What is here may itself be damaged, which shows only once the file is complete.
    for start in [here, 0] if 0 < here < file.size else [0]:
        with path.open("r+b" if start else "wb") as target:
            target.seek(start)
            _append(model, file, target, show)
        if checksums.sha256(path) == file.sha256:
            return
    raise DownloadError(f"{file.name} arrived damaged")


def _append(model: Model, file: File, target: BinaryIO, show: Callable[..., None]) -> None:
    def update(_: int) -> None:
        if target.tell() > file.size:  # or a server that never stops would fill the disk
            raise DownloadError(f"{file.name} arrived damaged")
        show(completed=target.tell())

    def bar(**_: object) -> object:
        return nullcontext(SimpleNamespace(update=update))

    # A mirror may keep only the newest revision. The checksum tells whether that is the same file.
    for revision in (model.revision, "main"):
        with _failing_as("the download was cut off"):
            try:
                url = _url(model, file, revision)
                return http_get(url, target, resume_size=target.tell(), tqdm_class=cast(Any, bar))
            except HfHubHTTPError as error:
                if (status := error.response.status_code) != 404:
                    break
    raise DownloadError(f"the server refused it with HTTP {status}")


def _url(model: Model, file: File, revision: str) -> str:
    endpoint = os.environ.get("HF_ENDPOINT", "").rstrip("/") or None
    return hf_hub_url(model.source, file.path, revision=revision, endpoint=endpoint)


@contextmanager
def _failing_as(cause: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub's errors and its HTTP library's share no base
        if isinstance(error, DownloadError) or (isinstance(error, OSError) and error.errno):  # the disk's
            raise
        raise DownloadError(f"{cause}: {' '.join(str(error).split()) or type(error).__name__}") from error
