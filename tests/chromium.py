"""Finds Chromium. Run as a module, it installs one if there is none."""

import os
import platform
import shutil
import subprocess
import sys


def chromium_on_path():
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


def install():
    # Root may be on a bare Debian, where Playwright's own build would lack its libraries.
    if os.geteuid() == 0 and sys.platform == "linux" and platform.freedesktop_os_release()["ID"] == "debian":
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-qq", "--no-install-recommends", "chromium"], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__" and not chromium_on_path():
    install()
