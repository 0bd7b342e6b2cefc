"""Lesson 00 in Firefox, which Playwright cannot drive as Debian builds it."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from lessons_lib.course.notebooks import lessons
from tests.browser.lab import PATIENCE, Lab


@pytest.fixture
def firefox():
    binary, driver = (
        shutil.which("firefox-esr") or shutil.which("firefox"),
        shutil.which("geckodriver"),
    )
    if not (binary and driver):
        pytest.skip("needs Firefox and geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1280, 1100)
        browser.implicitly_wait(PATIENCE / 1000)
        yield browser


@pytest.fixture
def jupyter(tmp_path):
    lab = Lab(tmp_path, None)
    yield lab
    lab.stop()


def test_a_drag_a_key_and_a_slider_refit_and_the_picture_is_saved(jupyter, firefox):
    lesson = jupyter.folder / lessons()[0].name
    shutil.copy(lessons()[0], lesson)
    firefox.get(f"http://127.0.0.1:{jupyter.port}/lab/tree/{lesson.name}?token={jupyter.token}")
    until = WebDriverWait(firefox, PATIENCE / 1000).until

    def find(selector):
        return firefox.find_element("css selector", selector)

    def refits(gesture):
        before = find("[data-readout=a]").text
        gesture.perform()
        until(lambda _: find("[data-readout=a]").text != before)

    until(lambda _: "Idle" in find("body:not(:has(#jupyterlab-splash)) #jp-main-statusbar").text)
    editor = find(".jp-CodeCell .cm-content")
    ActionChains(firefox).click(editor).perform()
    ActionChains(firefox).key_down(Keys.SHIFT).send_keys(Keys.ENTER).key_up(Keys.SHIFT).perform()
    slider = find(".lsl-sets-point_y [aria-label=y]")
    firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", find(".lsl-explorer"))
    refits(ActionChains(firefox).drag_and_drop_by_offset(find("[aria-label='Point 8']"), 0, 60))
    refits(ActionChains(firefox).send_keys(Keys.ARROW_DOWN))
    refits(ActionChains(firefox).drag_and_drop_by_offset(slider, 30, 0))
    until(lambda _: "image/png" in (saved := lesson.read_text("utf-8")) and "Point 8 of" in saved)
