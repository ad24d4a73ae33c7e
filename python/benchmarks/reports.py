"""What a page and the exports cost on HuRI, and how quickly the page answers a search."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import Result, SkipError, data, peer, ppilab

# The best-connected protein, the start of every id, nobody, and the whole list again.
SEARCHES = ("ENSG00000197191", "ENSG", "nobody", "")
EXPORTED_PAIRS = 100_000

TYPE_AND_DRAW = """async (text) => {
    const box = document.querySelector("[type=search]");
    box.value = text;
    box.dispatchEvent(new Event("input"));
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
}"""


def slowest_search(report: Path) -> float:
    """Return CPU seconds of the page's thread, from typing to drawing, which other load does not blur."""
    chromium = shutil.which("chromium")
    if chromium is None:
        raise SkipError("chromium is not installed")
    with peer("playwright.sync_api").sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"]).new_page()
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def busy_seconds() -> float:
            metrics = {metric["name"]: metric["value"] for metric in tools.send("Performance.getMetrics")["metrics"]}
            return float(metrics["TaskDuration"])

        page.goto(report.as_uri())
        page.wait_for_selector("[aria-busy]", state="detached")
        seconds = []
        for text in SEARCHES:
            before = busy_seconds()
            page.evaluate(TYPE_AND_DRAW, text)
            seconds.append(busy_seconds() - before)
        return max(seconds)


def run() -> Iterator[Result]:
    """The exports are of l3's pairs, so that writing is most of their time."""
    network = data("human/huri.tsv.gz")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for ending in ("tsv", "xlsx", "graphml", "cx2"):
            written = ppilab("links", network, "-p", "l3", "--top", EXPORTED_PAIRS, "-o", folder / f"links.{ending}")
            yield Result(
                f"{EXPORTED_PAIRS:,} pairs as .{ending}", written.seconds, remark=f"{written.megabytes:.0f} MB"
            )
        report = folder / "links.html"
        made = ppilab("links", network, "-o", folder / "links.tsv", "--report", report)
        yield Result("links with a report", made.seconds, remark=f"a page of {report.stat().st_size / 1e6:.1f} MB")
        yield Result("the slowest search in it", slowest_search(report))
