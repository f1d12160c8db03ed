"""The `translatio` command. Each command imports what it needs, so that none pays for another's libraries."""

import argparse
import os
import sys
from pathlib import Path

from plagiarism.engine.errors import TranslatioError


def main() -> None:
    # The engine runs its own threads. BLAS threads on top of those only fight them for the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser, commands = _parser()
    try:
        if len(sys.argv) > 1 and sys.argv[1] not in commands and not sys.argv[1].startswith("-"):
            _django()
        else:
            options = vars(parser.parse_args())
            options.pop("run")(**options)
    except BrokenPipeError:  # the output went to `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (TranslatioError, OSError) as error:
        sys.exit(f"translatio: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="translatio",
        description="Finds passages that one text took from another, across languages.",
        epilog="Django's commands work too, such as `translatio changepassword NAME`.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="run the web app, with its database and worker")
    serve.add_argument("--port", type=_port, default=8000, help="default: %(default)s")
    serve.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    serve.set_defaults(run=_serve)

    detect = commands.add_parser("detect", help="search files or folders, with no database")
    for name, meaning in (("--suspects", "texts that may have borrowed"), ("--sources", "texts to look in")):
        detect.add_argument(name, type=Path, nargs="+", required=True, metavar="PATH", help=meaning)
    detect.add_argument("--out", type=Path, required=True, metavar="FILE", help="a .jsonl, .csv or .html file")
    detect.add_argument(
        "--thorough", action="store_true", help="encode every sentence: much slower, finds a little more"
    )
    detect.add_argument("--no-cache", action="store_true", help="neither use nor keep stored work on these texts")
    detect.add_argument(
        "--min-score", type=_probability, metavar="P", help="the lowest probability to list (default: 0.5)"
    )
    detect.set_defaults(run=_detect)

    text = commands.add_parser("text", help="print a file's text as Translatio reads it")
    text.add_argument("file", type=Path)
    text.set_defaults(run=_text)

    worker = commands.add_parser("worker", help="run a worker for DATABASE_URL and REDIS_URL")
    worker.set_defaults(run=_worker)
    return parser, list(commands.choices)


def _port(value: str) -> int:
    if not (value.isdecimal() and 0 < int(value) < 65536):
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(value)


def _probability(value: str) -> float:
    try:
        if 0 <= float(value) <= 1:
            return float(value)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("a probability is a number from 0 to 1, such as 0.25")


def _serve(host: str, port: int) -> None:
    from plagiarism.config.commands.serve import serve

    serve(host, port)


def _detect(
    suspects: list[Path], sources: list[Path], out: Path, thorough: bool, no_cache: bool, min_score: float | None
) -> None:
    from plagiarism.config.commands.detect import detect

    detect(suspects, sources, out, thorough=thorough, use_cache=not no_cache, min_score=min_score)


def _text(file: Path) -> None:
    from plagiarism.engine.reading.files import read_file

    sys.stdout.buffer.write(read_file(file).encode())
    sys.stdout.buffer.flush()


def _worker() -> None:
    from plagiarism.config.commands.worker import run_worker

    run_worker()


def _django() -> None:
    from django.core.management import execute_from_command_line
    from django.db import OperationalError

    import plagiarism.config.celery  # noqa: F401  (names the settings)

    try:
        execute_from_command_line()
    except OperationalError as error:
        reason = str(error).splitlines()[0]
        raise TranslatioError(f"The database did not answer; is `translatio serve` running? ({reason})") from error
