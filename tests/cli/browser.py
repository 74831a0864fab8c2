"""The sandbox as a person sees it, in the Chromium on PATH."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 60_000


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        try:
            yield browser
        finally:
            browser.close()


class Screen:
    def __init__(self, browser, url, width=700, height=1600):
        self.page = browser.new_page(viewport={"width": width, "height": height})
        self.page.set_default_timeout(PATIENCE)
        self.page.goto(url)
        self.messages = self.page.locator("#channel-message-list")
        self.settle()

    def settle(self, after=-1):
        """Wait until the page shows the bot's whole answer to whatever came after that revision."""
        ready = "after => window.simcordPreview?.ready && window.simcordPreview.publishedRevision > after"
        self.page.wait_for_function(ready, arg=after, polling=100)

    @contextmanager
    def _answered(self):
        revision = self.page.evaluate("window.simcordPreview.publishedRevision")
        yield
        self.settle(revision)

    def type(self, command, **options):
        self.page.locator("#channel-composer-input").fill(command)
        expect(self.page.get_by_role("option").filter(has_text=command[1:]).first).to_be_visible(timeout=PATIENCE)
        self.page.keyboard.press("Enter")
        expect(self.page.locator(".command-chip")).to_contain_text(command[1:], timeout=PATIENCE)
        for name, value in options.items():
            field = self.page.locator(f'input[data-option="{name}"]')
            if not field.count():
                self.page.locator(".command-chip").click()
                self.page.get_by_role("option").filter(has_text=name).first.click()
            field.fill(value)
        with self._answered():
            # On a phone's width, a long command pushes the arrow off the screen.
            self.page.locator("#send-message").dispatch_event("click")

    def press(self, button):
        with self._answered():
            button.click()

    def button(self, label):
        """The newest button whose label starts with that."""
        return self.messages.locator("[class*=button-style]").filter(has_text=re.compile(f"^{re.escape(label)}")).last

    def drop_down(self, placeholder):
        return self.messages.locator(f'.select-trigger[aria-label^="{placeholder}"]').last

    def pick(self, placeholder, *labels):
        """Open a drop-down, and pick or tick the items that have those words, or are at those places."""
        self.drop_down(placeholder).click()
        with self._answered():
            for label in labels:
                items = self.page.locator(".is-open").get_by_role("option")
                (items.nth(label) if isinstance(label, int) else items.filter(has_text=label).first).click()
            if (apply := self.page.locator(".is-open .select-apply")).count():
                apply.click()

    def view_as(self, name):
        picker = self.page.locator("#viewer-picker")
        (viewer,) = picker.select_option(label=name)
        self.page.wait_for_function("id => window.simcordPreview.viewerId == id", arg=viewer, polling=100)
        self.settle()

    def photograph(self, path):
        # An element's own screenshot resizes the window, and the preview then lays itself out anew.
        panel = self.messages.locator("> *").last
        panel.evaluate("message => message.scrollIntoView(false)")
        self.page.screenshot(path=path, clip=panel.bounding_box())

    def story_and_first_button(self):
        """The pixels from the foot of the map, where the story begins, to the foot of the suggested move."""
        map, button = self.map.bounding_box(), self.suggested.bounding_box()
        return button["y"] + button["height"] - map["y"] - map["height"]

    @property
    def room(self):
        """The height of what shows of the channel."""
        return self.page.locator("#channel-timeline").bounding_box()["height"]

    @property
    def text(self):
        return self.messages.inner_text()

    @property
    def suggested(self):
        return self.messages.locator(".button-style-1").first

    @property
    def map(self):
        return self.messages.get_by_alt_text("Map of the").last
