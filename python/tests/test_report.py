"""Reports, as a real browser shows them."""

import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from ppilab import binary

pytestmark = pytest.mark.slow

HOSTILE = "<script>window.hacked=1</script>"


@pytest.fixture
def page():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        troubles = []
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or troubles.append(request.url))
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("console", lambda message: troubles.append(message.text))
        yield page
        assert troubles == []


def test_the_demo_ends_with_a_report(page, tmp_path):
    subprocess.run([binary.path(), "demo", "-o", tmp_path], check=True, capture_output=True)
    page.goto((tmp_path / "report.html").as_uri())

    assert {"ROC", "Precision-recall", "Precision at k", "Reconnection", "Quality against time"} <= set(
        page.locator("figcaption").all_inner_texts()
    )
    assert all(figure.bounding_box()["height"] > 100 for figure in page.locator("figure svg").all())
    assert "stack" in page.locator("#section-0 tbody tr").first.inner_text()
    assert "synthetic term" in page.locator("#section-3").inner_text()


def test_complexes_can_be_searched_and_names_stay_text(page, tmp_path):
    cliques = [[HOSTILE, "a_b & c%", "C"], ["D", "E", "F"]]
    edges = "".join(f"{a}\t{b}\n" for clique in cliques for a in clique for b in clique if a < b)
    (tmp_path / "network.tsv").write_text(edges)
    command = [binary.path(), "complexes", "network.tsv", "-p", "mcl", "--report", "report.html"]
    subprocess.run(command, check=True, capture_output=True, cwd=tmp_path)
    page.goto((tmp_path / "report.html").as_uri())

    rows = page.locator("#section-0 tbody tr:visible")
    assert rows.count() == 2
    page.get_by_role("searchbox").fill("A_B")
    assert rows.count() == 1
    assert HOSTILE in rows.inner_text()
    assert rows.locator("circle").count() == 3
    assert page.evaluate("window.hacked") is None
