import re
from pathlib import Path

from docs.reference import pages

ROOT = Path(__file__).parents[1]


def test_the_reference_pages_match_the_code():
    stale = [page.name for page, text in pages().items() if page.read_text("utf-8") != text]
    assert not stale, "Run `python -m docs.reference`."


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
