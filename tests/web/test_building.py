"""`beamjudge site`: what it writes, what it refuses, and its preview."""

import http.client
import json
import os
import re
import shutil
import subprocess
import zipfile
from contextlib import closing

import pytest
from playwright.sync_api import expect

from beamjudge.pack import open_pack
from kit import COMMAND, RIGHT, ROOT, beamjudge
from web.visitor import Visitor

LESSON = """\
# A *lesson*

See [below](#The-end), [the spec](../problems/exam/spec.md) and
[a file](notes.txt).

## The end
"""


@pytest.fixture
def private_pack(tmp_path):
    """tied-beam under another name, beside files that no site should carry."""
    pack, tied = tmp_path / "pack", open_pack()["tied-beam"]
    shutil.copytree(tied.folder, pack / "problems/exam")
    shutil.copytree(ROOT / "problems/_shared", pack / "problems/_shared")
    cells = [{"cell_type": "markdown", "source": LESSON}]
    sources = ["import pandas\nanswer = 6", "answer * 7"]
    cells += [{"cell_type": "code", "source": source, "outputs": []} for source in sources]
    files = {
        "solutions/exam.py": tied.text(tied.reference_path),
        "notebooks/exam.ipynb": json.dumps({"cells": cells}),
        "solutions/next_year.py": "SECRET",
        "problems/next-year/problem.py": "SECRET",
        "problems/exam/.env": "SECRET",
        "notebooks/next_year.ipynb": "SECRET",
        "marks.csv": "SECRET",
    }
    for name, text in files.items():
        (pack / name).parent.mkdir(exist_ok=True)
        (pack / name).write_text(text, "utf-8")
    return pack


def test_a_private_pack_is_not_published_by_accident(private_pack, tmp_path):
    out = tmp_path / "site"
    for arguments in (["--pack", private_pack, "site", out], ["site", out, "--pack", private_pack]):
        done = beamjudge(*arguments)
        assert done.returncode == 2 and "--publish-solutions" in done.stderr
        assert not out.exists()


def test_a_pack_published_on_purpose_replaces_an_old_site_and_is_served(
    private_pack, site, browser, tmp_path
):
    out = shutil.copytree(site, tmp_path / "site")
    (out / "CNAME").write_text("kept")
    options = ["--pack", private_pack, "--publish-solutions", "--serve", "--port", "0"]
    command = [*COMMAND, "site", out, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(filter(None, (re.search(r"http://(.+)/", s) for s in server.stdout)))
            assert address[1].startswith("127.0.0.1:")
            with closing(http.client.HTTPConnection(address[1])) as connection:
                connection.request("GET", "/", headers={"Host": "another.invalid"})
                assert connection.getresponse().status == 403
            with browser.new_context() as context:
                visitor = Visitor(context, address[0]).open("exam/lesson")
                visitor.view.get_by_role("button", name="Run").last.click()
                expect(visitor.view.locator(".outputs").last).to_have_text("42")
                expect(visitor.view.get_by_role("link", name="a file")).to_have_count(0)
                visitor.view.get_by_role("link", name="below").click()
                expect(visitor.view.get_by_role("heading", name="The end")).to_be_focused()
                visitor.view.get_by_role("link", name="the spec").click()
                assert visitor.submit(RIGHT).verdict == "accepted"
        finally:
            server.terminate()

    assert (out / "CNAME").read_text() == "kept"
    (app,) = out.glob("app-*")
    # Beside the one problem are only the pages of interviews and review.
    assert {path.name for path in app.iterdir() if path.is_dir()} == {"exam", "my"}
    with zipfile.ZipFile(app / "pack.zip") as archive:
        assert not any(b"SECRET" in archive.read(name) for name in archive.namelist())


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    for target in (tmp_path, tmp_path / "index.html"):
        done = beamjudge("site", target)
        assert done.returncode == 2 and "Traceback" not in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_without_node_it_says_so(tmp_path):
    done = beamjudge("site", tmp_path / "site", env={**os.environ, "PATH": str(tmp_path)})
    assert done.returncode == 2 and "needs Node.js" in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_failed_fetch_is_reported_and_leaves_nothing_behind(tmp_path):
    offline = {"npm_config_offline": "true", "npm_config_cache": str(tmp_path / "npm")}
    variables = {**os.environ, **offline, "BEAMJUDGE_CACHE": str(tmp_path / "cache")}
    done = beamjudge("site", tmp_path / "site", env=variables)
    assert done.returncode == 2 and "npm failed" in done.stderr
    assert not (tmp_path / "site").exists()
    assert list(tmp_path.glob("cache/site/*")) == []


def test_the_lock_file_pins_every_package_and_names_no_registry():
    lock = json.loads((ROOT / "grader/beamjudge/web/package-lock.json").read_bytes())
    packages = [package for place, package in lock["packages"].items() if place]
    assert packages and all("integrity" in p and "resolved" not in p for p in packages)
