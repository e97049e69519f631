"""Plays the web example by clicks in headless Chromium, and leaves a screenshot beside the page."""

import os
import shutil
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    quiet = ["gpu", "quic", "background-networking", "component-update", "sync"]
    for flag in ["--headless", "--no-first-run", *(f"--disable-{name}" for name in quiet)]:
        options.add_argument(flag)
    if os.geteuid() == 0:  # Chromium will not start as root with its sandbox.
        options.add_argument("--no-sandbox")
    options.add_argument("--window-size=800,800")
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def play(browser, page):
    def texts(selector):
        return [found.text for found in browser.find_elements(By.CSS_SELECTOR, selector)]

    def click(*names):
        for name in names:
            browser.find_element(By.NAME, name).click()

    def new_game(rules):
        browser.find_element(By.ID, "rules").clear()
        browser.find_element(By.ID, "rules").send_keys(rules)
        browser.find_element(By.CSS_SELECTOR, "#setup button").click()

    browser.get(f"{page.as_uri()}?rules=6D&seed=7")
    WebDriverWait(browser, 60).until(lambda _: texts("#actions button"))
    click("deal")
    assert texts("#dealer .card") == ["4♠", ""]
    assert texts("#hands .card") == ["5♥", "10♥"]
    assert texts("#actions button") == ["Stand", "Hit", "Double"]
    browser.save_screenshot(page.with_name("screenshot.png"))

    click("hit")
    assert texts("#dealer .card") == ["4♠", "8♥"]
    assert texts("#hands p") == ["25 · stake 10 · bust"]
    click("deal", "stand")
    assert texts("#money") == ["Bankroll 1000 (+10)"]

    new_game("<b>H17")
    assert texts("#error")[0].startswith('unknown rule "<b>H17"')
    assert texts("#money") == ["Bankroll 1000 (+10)"]

    new_game("min_bet=2000")
    click("deal")
    assert texts("#error") == ["seat 0 cannot bet 2000: its bankroll is 1000"]


if __name__ == "__main__":
    with start_chromium() as chromium:
        play(chromium, Path(sys.argv[1]).resolve())
