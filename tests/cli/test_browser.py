"""`SANDBOX_PICTURE=$PWD/docs/pictures/sandbox.png pytest tests/cli/test_browser.py` retakes the README's picture."""

import os
import signal

from tests.cli.browser import Screen, chromium
from tests.cli.terminal import sandbox

SEED = "sandbox"
MOST_CLICKS = 40


def test_a_newcomer_robs_the_bank_in_a_browser_across_a_restart():
    with chromium() as browser:
        with sandbox("sandbox", "--no-browser", DICE_SEED=SEED) as first:
            screen = Screen(browser, first.url)
            assert "Type /robbery start" in screen.text
            assert screen.page.locator("#viewer-picker option").all_inner_texts() == ["Player 1", "Player 2", "GM"]
            screen.type("/robbery start")
            screen.press(screen.suggested)
            left_at = screen.map.get_attribute("alt"), screen.suggested.inner_text()
            first.process.send_signal(signal.SIGINT)
            assert first.process.wait(60) == 0
            screen.page.close()

        with sandbox("sandbox", "--no-browser", DICE_SEED=SEED) as second:
            screen = Screen(browser, second.url)
            assert (screen.map.get_attribute("alt"), screen.suggested.inner_text()) == left_at
            picture = os.environ.get("SANDBOX_PICTURE")
            for _ in range(MOST_CLICKS):
                assert screen.map.evaluate("image => image.decode().then(() => image.naturalWidth)") == 752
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
