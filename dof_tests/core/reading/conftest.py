from pathlib import Path

import pytest

HEADLINE = "Velmora Logistics opens Port Ansel depot"
PARAGRAPHS = (
    "Velmora Logistics has opened a cold store at Port Ansel with room for 18,000 pallets of frozen and chilled food.",
    "The depot employs 140 people and takes over work that was split between two rented sheds on the far side of town.",
)


@pytest.fixture
def case():
    return lambda name: (Path(__file__).parent / "cases" / name).read_bytes()


@pytest.fixture
def release():
    """A short release, with markup put in at the named places."""

    def build(head="", top="", byline="", opening="", ending="", after="", lang="en", headline=HEADLINE):
        return (
            f'<!doctype html><html lang="{lang}"><head><meta charset="utf-8"><title>{headline} | Velmora</title>{head}'
            f"</head><body>{top}<main><article><h1>{headline}</h1>{byline}<p>{opening}{PARAGRAPHS[0]}</p>"
            f"<p>{PARAGRAPHS[1]}</p>{ending}</article>{after}</main></body></html>"
        ).encode()

    return build


@pytest.fixture
def story():
    return "\n\n".join(PARAGRAPHS)
