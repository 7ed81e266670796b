"""One page for each owner, made to be an e-mail's body: styles inline, and no script, image or style sheet."""

from selectolax.lexbor import LexborHTMLParser

from dof_core.model.owners import Owner
from dof_core.model.rows import Signal
from dof_core.model.text import squeeze
from dof_core.render.figures import READ_IN_FULL, Figures
from dof_core.render.html import render_page
from dof_core.render.report import Report

_IN_FULL = 15
"""The rest get a line each, since mail programs cut a long message short."""


def render_owner_digests(report: Report, figures: Figures) -> dict[str, bytes]:
    """By path in the report's folder."""
    return {owner.digest_file: _digest(report, figures, owner) for owner in report.owners}


def subject_and_text(html: str) -> tuple[str, str]:
    """A digest's title, and its words for a mail program that shows no HTML."""
    title, *blocks = LexborHTMLParser(html).css("title, h1, h2, p")
    lines = (" ".join([block.text(), *(a.attributes["href"] or "" for a in block.css("a"))]) for block in blocks)
    return squeeze(title.text()), "\n\n".join(map(squeeze, lines))


def _digest(report: Report, figures: Figures, owner: Owner) -> bytes:
    own_ids = {account.id for account in owner.accounts}
    signals = sorted((signal for signal in report.published if signal.subject_id in own_ids), key=_best_first)
    return render_page(
        "owner_digest.html",
        owner=owner,
        week=report.week,
        in_full=signals[:_IN_FULL],
        in_brief=signals[_IN_FULL:],
        unread=[account.name for account in owner.accounts if figures.reach[account.id] not in READ_IN_FULL],
    )


def _best_first(signal: Signal) -> tuple[bool, int, int, int, str]:
    return not signal.pick, -signal.fit, -signal.strength, signal.rank, signal.event_id
