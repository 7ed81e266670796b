"""One letter through the mail server that an alert address names.

Apprise reports every failure alike. Here a refusal, which is safe to try again, differs from a lost receipt.
"""

import smtplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass
from email.message import EmailMessage
from email.utils import formataddr, formatdate, make_msgid
from typing import TYPE_CHECKING

from dof_resources.notify import SEND_SECONDS, mail_service

if TYPE_CHECKING:
    from apprise.plugins.email import NotifyEmail


@dataclass(frozen=True, slots=True)
class MailFailure:
    problem: str
    """In words that hold nothing of the server's address."""
    may_have_arrived: bool = False


def send_letter(url: str, to: str, subject: str, html: str, text: str) -> MailFailure | None:
    if not (service := mail_service(url)):
        return MailFailure("the channel is not e-mail")
    name, sender = str(service.from_addr[0] or "DOF"), str(service.from_addr[1])
    letter = EmailMessage()
    letter["From"], letter["To"], letter["Subject"] = formataddr((name, sender)), to, subject
    letter["Date"], letter["Message-ID"] = formatdate(), make_msgid(domain=sender.rpartition("@")[2])
    letter.set_content(text, cte="quoted-printable")
    letter.add_alternative(html, subtype="html", cte="quoted-printable")
    is_handed_over = False
    try:
        with closing(_connect(service)) as server:
            if service.secure_mode == "starttls":
                server.starttls(context=_tls(service))
            if service.user and service.password:
                server.login(service.user, service.password)
            server.ehlo_or_helo_if_needed()
            is_handed_over = True
            server.send_message(letter)
            with suppress(OSError):
                server.quit()
    except smtplib.SMTPResponseException as error:
        return MailFailure(f"the mail server answered {error.smtp_code}")
    except (smtplib.SMTPRecipientsRefused, smtplib.SMTPNotSupportedError):
        return MailFailure("the mail server refused the recipient, or the way of logging in")
    except (OSError, UnicodeError):
        return MailFailure("the mail server could not be reached, or hung up", is_handed_over)
    return None


def _connect(service: "NotifyEmail") -> smtplib.SMTP:
    host, port = service.smtp_host, service.port or 0
    if service.secure_mode == "ssl":
        return smtplib.SMTP_SSL(host, port, timeout=SEND_SECONDS, context=_tls(service))
    return smtplib.SMTP(host, port, timeout=SEND_SECONDS)


def _tls(service: "NotifyEmail") -> ssl.SSLContext:
    context = ssl.create_default_context()
    if not service.verify_certificate:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
