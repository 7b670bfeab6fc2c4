"""What a visitor has to fetch, and what works once they have."""

import gzip
import shutil
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from beamjudge.pack import open_pack
from beamjudge.web.build import build_site
from kit import RIGHT, ROOT, TIES_WRONG, doing
from web.visitor import Visitor, hosting

ON_DEMAND = ("numpy.zip", "more_stdlib.zip", "practice.zip")


@pytest.fixture
def context(browser):
    """Unlike the others, it lets the site install its service worker."""
    with browser.new_context() as made:
        yield made


def test_the_first_verdict_takes_under_8_mb_and_the_rest_comes_when_imported(context, site):
    with hosting(site) as host:
        visitor = Visitor(context, host.url).open().open("tied-beam")
        assert visitor.submit(f"# no numpy\n{RIGHT}").verdict == "accepted"
        asked = {"/index.html" if path == "/" else unquote(path) for path in host.asked}
        sizes = [len(gzip.compress((site / path[1:]).read_bytes(), 6)) for path in asked]
        assert 4e6 < sum(sizes) < 8e6
        assert visitor.submit(TIES_WRONG).mistake
        assert not any(url.endswith(ON_DEMAND) for url in visitor.requests)

        # Code that falls back on something else gets no verdict either.
        host.missing.add("numpy.zip")
        hidden = doing("try: __import__('num' + 'py').random.default_rng(0)", "except: return")
        assert visitor.submit(hidden) is None
        expect(visitor.output).to_contain_text("needs NumPy, which did not load")
        host.missing.clear()
        assert visitor.submit(hidden).verdict == "accepted"
        assert not any(url.endswith("more_stdlib.zip") for url in visitor.requests)
        assert visitor.submit(doing("import unittest, doctest")).verdict == "accepted"


def test_it_works_offline_after_one_visit_and_a_new_build_still_arrives(context, site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    (old_app,) = folder.glob("app-*")
    with hosting(folder) as host:
        visitor = Visitor(context, host.url).open()
        expect(visitor.view.get_by_text("now works offline")).to_be_visible()
        assert not any(path.endswith("numpy.zip") for path in host.asked)
        visitor.click("Keep NumPy too")
        expect(visitor.view.get_by_text("still needs a connection")).to_be_hidden()

        host.is_down = True
        visitor.page.reload()
        visitor.open("viterbi/lesson")
        # This problem's own code imports NumPy.
        entry = open_pack()["batched-beam"]
        source = f"import unittest\n{entry.text(entry.reference_path)}"
        assert visitor.open(entry.id).run(source).verdict == "accepted"
        visitor.page.goto(f"{host.url}#/my/review")
        expect(visitor.view).to_contain_text("nothing to review yet")
        host.is_down = False

        pack = tmp_path / "pack"
        for name in ("problems/tied-beam", "problems/_shared", "solutions"):
            shutil.copytree(ROOT / name, pack / name)
        build_site(open_pack(pack), folder)
        # A tab of the old build goes on working, though its files have left the host.
        assert not old_app.exists()
        visitor.open("greedy-trap")
        visitor.open().page.reload()
        expect(visitor.page.locator("[data-problem]")).to_have_count(1)

        visitor.page.evaluate(
            """async () => {
                const registration = await navigator.serviceWorker.ready;
                await registration.update();
                while (!registration.waiting) await new Promise(done => setTimeout(done, 100));
            }"""
        )
        host.is_down = True
        # The new build takes over once no tab shows the site.
        visitor.page.goto("about:blank")
        new_worker = context.service_workers[-1]
        new_worker.evaluate(
            """async () => {
                while (serviceWorker.state !== "activated") {
                    await new Promise(done => setTimeout(done, 100));
                }
            }"""
        )
        expect(visitor.open().page.locator("[data-problem]")).to_have_count(1)
        kept = visitor.page.evaluate(
            """async () => {
                const cache = await caches.open((await caches.keys())[0]);
                return (await cache.keys()).map(request => request.url).join();
            }"""
        )
        assert "numpy.zip" in kept and old_app.name not in kept
