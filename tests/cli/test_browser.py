"""`SANDBOX_PICTURE=$PWD/docs/pictures/sandbox.png pytest tests/cli/test_browser.py` retakes the README's picture."""

import os
import signal

import pytest

from tests.cli.browser import Screen, chromium
from tests.cli.terminal import sandbox

SEED = "sandbox"
MOST_CLICKS = 40
PHONE = (390, 720)


def test_a_newcomer_robs_the_bank_in_a_browser_across_a_restart():
    picture = os.environ.get("SANDBOX_PICTURE")
    with chromium() as browser:
        with sandbox("sandbox", "--no-browser", DICE_SEED=SEED) as first:
            screen = Screen(browser, first.url)
            assert "Type /robbery start" in screen.text
            assert screen.page.locator("#viewer-picker option").all_inner_texts() == [
                "Player 1",
                "Player 2",
                "Player 3",
                "GM",
            ]
            screen.type("/robbery start")
            screen.press(screen.suggested)
            left_at = screen.map.get_attribute("alt"), screen.suggested.inner_text()
            first.process.send_signal(signal.SIGINT)
            assert first.process.wait(60) == 0
            screen.page.close()

        with sandbox("sandbox", "--no-browser", DICE_SEED=SEED) as second:
            screen = Screen(browser, second.url, *([] if picture else PHONE))
            assert (screen.map.get_attribute("alt"), screen.suggested.inner_text()) == left_at
            for _ in range(MOST_CLICKS):
                assert screen.map.evaluate("image => image.decode().then(() => image.naturalWidth)") == 752
                if "Game over" not in screen.text:
                    assert screen.story_and_first_button() <= screen.room
                if picture and "sirens" in screen.text:
                    screen.photograph(picture)
                    picture = None
                if "Game over" in screen.text:
                    break
                screen.press(screen.suggested)
            assert "Game over" in screen.text
            second.process.terminate()
            assert second.process.wait(60) == 0
            assert "Traceback" not in second.process.stdout.read()


@pytest.fixture
def narrow_phone():
    with chromium() as browser, sandbox("sandbox", "--no-browser", DICE_SEED=SEED) as running:
        yield Screen(browser, running.url, width=360, height=720)


def test_drop_downs_open_on_a_narrow_phone_and_forget_each_pick(narrow_phone):
    screen = narrow_phone
    screen.type("/platoon start")
    for _ in range(2):
        screen.pick("Advance to", "square")
    assert screen.text.count("Pick the square") == 2, "the same pick is sent twice running"
    assert screen.map.evaluate("image => image.decode().then(() => image.naturalWidth)") == 752
    screen.pick("Letter", "Column K")
    screen.pick("Number", "K18")
    assert screen.text.count("Pick the square") == 1

    screen.type("/gang create", name="Rats")
    screen.type("/gang shop")
    screen.pick("Buy or sell", "The stash")
    screen.pick("Buy…", "Sword")
    screen.pick("Sell or give back…", "Sword")
    screen.pick("Buy…", "Revolver")
    assert "Stash: revolver\n" in screen.text

    screen.view_as("Player 2")
    screen.type("/gang create", name="Saints")
    screen.type("/initiative result", scenario="park")
    screen.pick("Mark a gang", "Rats")
    screen.pick("Add a wound", 0)
    screen.pick("Add a wound", 1)
    screen.press(screen.button("Done"))
    assert "dealt 2 wounds" in screen.text
