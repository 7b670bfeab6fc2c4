"""A problem is solved in Firefox and in WebKit, and solved again once the host is gone."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from kit import RIGHT, TIES_WRONG, doing
from web.visitor import PATIENCE_MS, hosting

# Typed code would be indented twice over: by its own spaces, and by the editor.
PASTE = """const [editor, source] = arguments;
const clipboardData = {getData: () => source};
editor.dispatchEvent(Object.assign(new Event("paste", {bubbles: true}), {clipboardData}));"""


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with hosting(folder) as nowhere:
        # Whatever Firefox asks of other hosts goes to an empty server here.
        address = f"127.0.0.1:{nowhere.server_port}"
        options.proxy = webdriver.Proxy({"httpProxy": address, "sslProxy": address})
        with webdriver.Firefox(options, service) as driver:
            yield driver


@contextmanager
def webkit(folder):
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            variables = {**os.environ, "DISPLAY": display, "HOME": str(folder)}
            with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(env=variables)) as driver:
                yield driver
        finally:
            screen.terminate()


def find(driver, selector):
    waiting = WebDriverWait(driver, PATIENCE_MS / 1000, poll_frequency=0.2)
    return waiting.until(lambda _: driver.find_element(By.CSS_SELECTOR, selector))


def submit(driver, source):
    editor = find(driver, ".view:not([hidden]) .cm-content")
    editor.send_keys(Keys.CONTROL, "a")
    driver.execute_script(PASTE, editor, source)
    find(driver, "[data-action=submit]").click()
    return find(driver, ".output[aria-busy=false]").get_property("textContent")


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_problem_is_solved_online_and_offline(launch, site, tmp_path):
    with_numpy = doing("import numpy")
    with launch(tmp_path) as driver:
        with hosting(site) as host:
            driver.get(f"{host.url}#/tied-beam")
            assert "tied-beam: accepted" in submit(driver, RIGHT)
            assert "(ties-by-generation-order)" in submit(driver, TIES_WRONG)
            assert "tied-beam: accepted" in submit(driver, with_numpy)
            find(driver, "#offline:not([hidden]) .without-numpy[hidden]")
        driver.get("about:blank")
        driver.get(f"{host.url}#/tied-beam")
        assert "tied-beam: accepted" in submit(driver, with_numpy)
        growing = doing("x = []", "while True: x.append('a' * 10**7)")
        assert "tied-beam: memory limit" in submit(driver, growing)
