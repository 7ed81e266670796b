"""Each owner's digest of the newest reported week, mailed at most once."""

from datetime import UTC, date, datetime, timedelta

from dof_core.alerts import Alert
from dof_core.inputs.settings import Settings
from dof_core.model.owners import owners_of
from dof_core.render.handoff.owner_digests import subject_and_text
from dof_pipeline.handoff.channels import mail_url
from dof_resources.home.calendar import last_complete_week
from dof_resources.ledger.alerts import claim_for_good, drop_unsent_before, post, record_try
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.publications import reported_weeks
from dof_resources.ledger.reporting.subjects import list_of
from dof_resources.mail import send_letter
from dof_resources.runtime.keys import Keys
from dof_resources.storage.places import Place

CHANNEL = "(owners)/mail"
"""One name whatever the server's address, so that a new password sends nothing again."""
_IN_DOUBT = "sending was cut short; a digest that may have arrived is not sent again"


def week_to_mail(ledger: Ledger, keys: Keys, settings: Settings, *, paced: bool) -> date | None:
    """A backfill mails no old week: the sensor, which sees each week as it ends, waits for the last complete one."""
    if not (settings.alerts.mail_owners and mail_url(keys)):
        return None
    with ledger.read() as connection:
        monday = max(reported_weeks(connection), default=None)
    return None if paced and monday != last_complete_week(settings.timezone).monday else monday


def mail_owners(ledger: Ledger, url: str, folder: Place, monday: date, rest: timedelta) -> None:
    """`folder` is the week's report. A digest that failed is tried again only after the `rest`."""
    with ledger.read() as connection:
        owners = owners_of(list_of(connection, monday))
    due = {
        Alert(key=f"digest:{monday}:{owner.email}", kind="picks", title=f"{owner.name}'s digest", day=monday): owner
        for owner in owners
        if owner.email
    }
    with ledger.write("alerts") as connection:
        drop_unsent_before(connection, CHANNEL, monday)
    for alert, owner in due.items():
        try:
            html = (folder / owner.digest_file).read_bytes().decode()
        except FileNotFoundError:  # The report is of an earlier release, or is being replaced.
            continue
        now = datetime.now(UTC)
        with ledger.write("alerts") as connection:
            post(connection, [alert], [CHANNEL], now)
            if not claim_for_good(connection, CHANNEL, alert.key, now, now - rest, _IN_DOUBT):
                continue
        subject, text = subject_and_text(html)
        failure = send_letter(url, owner.email, subject, html, text)
        if not (failure and failure.may_have_arrived):
            with ledger.write("alerts") as connection:
                record_try(connection, CHANNEL, [alert], datetime.now(UTC), failure.problem if failure else "")
