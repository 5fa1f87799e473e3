"""`pnp watch` in a process of its own, kept away from the user's desktop and folders."""

import os
import subprocess
import sys
from contextlib import contextmanager

_PROGRAM = """
import pathlib, sys, click, pnp.cli
note = pathlib.Path(sys.argv.pop(1))
click.launch = lambda folder: note.write_text(folder, encoding="utf-8") and 0
pnp.cli.main()
"""


class Studio:
    """`home` gets its projects, and a note of the last folder that it was to show."""

    def __init__(self, folder, home):
        self.folder = folder
        self.projects = home / "projects"
        self.shown = home / "shown.txt"
        self.url = None
        self._environment = os.environ | {
            "PNP_PROJECTS": str(self.projects),
            "PNP_CACHE": str(home / "cache"),
            "PNP_JOBS": "1",
        }

    def __enter__(self):
        port = self.url.split(":")[2].strip("/") if self.url else "0"
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, self.shown, "watch", "--no-open", "--port", port],
            cwd=self.folder,
            env=self._environment,
            stdout=subprocess.PIPE,
            text=True,
        )
        words = self._process.stdout.readline().split()
        self.url = next(word for word in words if word.startswith("http"))
        return self

    def __exit__(self, *error):
        self._process.terminate()
        self._process.communicate(timeout=60)

    @contextmanager
    def stopped(self):
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()


@contextmanager
def visiting(browser, url, path=""):
    """A page that must raise no error, and ask nothing of another address."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    faults = []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
    try:
        page.goto(url + path)
        yield page
    finally:
        page.close()
    assert faults == []


def overflow(page):
    """How many pixels lie beyond the right edge of the window."""
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")
