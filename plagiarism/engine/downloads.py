"""The folder of downloads, which installations share and which holds no user data."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("TRANSLATIO_CACHE") or user_cache_path("translatio")).absolute()


def built_once(folder: Path, build: Callable[[Path], None]) -> Path:
    """Return `folder`, after `build` has filled it if no process has done so yet."""
    complete = folder / ".complete"
    if not complete.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not complete.exists():
                shutil.rmtree(folder, ignore_errors=True)  # what an interrupted build left
                folder.mkdir()
                build(folder)
                complete.touch()
    return folder
