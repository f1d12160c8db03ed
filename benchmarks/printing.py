"""The benchmarks print Markdown tables."""

import contextlib
import time
from collections.abc import Iterator


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


@contextlib.contextmanager
def timed(*cells: object) -> Iterator[None]:
    started = time.perf_counter()
    yield
    row(*cells, f"{time.perf_counter() - started:.1f} s")
