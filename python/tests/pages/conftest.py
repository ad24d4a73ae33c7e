"""Reports are tested as a real browser shows them."""

import csv
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class Reader:
    """Someone who opens a report."""

    def __init__(self, page):
        self.page = page

    def open(self, path, width=1280):
        self.page.set_viewport_size({"width": width, "height": 800})
        self.page.goto(path.as_uri())
        self.page.wait_for_selector("[aria-busy], table.given", state="detached")
        return self.page

    def save(self, within, button):
        with self.page.expect_download() as download:
            within.get_by_role("button", name=button).first.click()
        return Path(download.value.path())

    def saved_rows(self, within):
        return self.rows(self.save(within, "Save TSV"))

    def saved_texts(self, within):
        """Return the texts of a saved figure, which must be well-formed SVG."""
        root = ElementTree.parse(self.save(within, "Save SVG")).getroot()
        assert root.tag == "{http://www.w3.org/2000/svg}svg"
        return [text.strip() for text in root.itertext() if text.strip()]

    def cut_off(self):
        """Return what reaches beyond the right edge of the window, or of its drawing."""
        return self.page.evaluate("""() => [...document.querySelectorAll("main *")].filter((element) => {
            const box = element.getBoundingClientRect();
            const frame = (element.closest("svg") ?? document.body).getBoundingClientRect();
            return box.width > 0 && (box.right > frame.right + 1 || box.left < frame.left - 1);
        }).map((element) => element.outerHTML.slice(0, 80))""")

    @staticmethod
    def rows(path):
        """Read TSV, with numbers as numbers."""

        def value(cell):
            try:
                return float(cell)
            except ValueError:
                return cell

        with path.open(newline="") as file:
            return [{name: value(cell) for name, cell in row.items()} for row in csv.DictReader(file, delimiter="\t")]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def reader(browser):
    """Fail a test in which the page asks the network for anything, or reports an error."""
    with browser.new_context() as context:
        page, troubles = context.new_page(), []
        page.on("request", lambda request: request.url.startswith("http") and troubles.append(request.url))
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("console", lambda message: troubles.append(message.text))
        yield Reader(page)
        assert troubles == []
        assert page.evaluate("window.hacked") is None


@pytest.fixture(scope="session")
def hostile():
    """Names that would run, or break out, if they were taken for anything but text."""
    return ["</script><script>window.hacked=1</script>", "<img/src=x/onerror=window.hacked=1>", "=1+1", "__proto__"]
