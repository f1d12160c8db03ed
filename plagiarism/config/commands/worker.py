"""`translatio worker`."""

import os
import socket

from celery.signals import worker_process_init

from plagiarism.config import home
from plagiarism.engine.errors import TranslatioError
from plagiarism.engine.language.labse import model_folder

# Each process spreads its job over every core. The second is for a short job that arrives meanwhile.
PROCESSES = 2


def run_worker() -> None:
    if not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")) and not home.sockets_link().exists():
        raise TranslatioError("Set DATABASE_URL and REDIS_URL to the servers that this worker should join.")
    model_folder()
    from plagiarism.config.celery import app

    worker_process_init.connect(_warm_up)
    name = f"{os.getpid()}@{socket.gethostname()}"
    options = ["--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel=WARNING"]
    app.worker_main(["--quiet", "worker", f"--concurrency={PROCESSES}", f"--hostname={name}", *options])


def _warm_up(**_: object) -> None:
    """After the fork, which the encoder's threads would not survive, and in the background, as Celery waits little."""
    from plagiarism.engine.search.searcher import load_in_background

    load_in_background()
