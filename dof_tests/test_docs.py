import re
from pathlib import Path

from docs.reference import pages

ROOT = Path(__file__).parents[1]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_reference_pages_match_the_code():
    stale = [page.name for page, text in pages().items() if page.read_text("utf-8") != text]
    assert not stale, "Run `python -m docs.reference`."


def test_links_between_pages_lead_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists() and (not heading or heading in anchors(target)), f"{page.name}: {file}#{heading}"
