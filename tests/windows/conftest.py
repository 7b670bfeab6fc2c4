import os
import tempfile
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def folder_on_drive_c(monkeypatch):
    """Its name has spaces, and letters that Windows' western code page lacks."""
    drive = Path(os.environ["WINEPREFIX"], "drive_c")
    monkeypatch.chdir(tempfile.mkdtemp(prefix="my work é束 ", dir=drive))
