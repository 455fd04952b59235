"""Connections to the contest's IMAP and SMTP servers. Certificates are always checked."""

import os
import re
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from imapclient import IMAPClient
from imapclient.exceptions import LoginError

from kletka.contest.apps import config
from kletka.contest.settings.config import Mail, Server
from kletka.errors import MachineError
from kletka.text import printable

_TIMEOUT = 30
_PASSWORD_VARIABLE = "KLETKA_MAIL_PASSWORD"


@contextmanager
def imap(mail: Mail, server: Server) -> Iterator[IMAPClient]:
    try:
        tls = _tls(mail)
        client = IMAPClient(
            server.host,
            server.port,
            ssl=server.protection == "tls",
            ssl_context=tls,
            timeout=_TIMEOUT,
        )
        with client:
            client.normalise_times = False
            if server.protection == "starttls":
                client.starttls(tls)
            # Only PLAIN can carry a password that is not ASCII.
            login = client.login if _password(mail).isascii() else client.plain_login
            login(mail.login, _password(mail))
            yield client
    except (OSError, IMAPClient.Error) as error:
        raise _failure("IMAP", mail, server, error) from error


@contextmanager
def smtp(mail: Mail, server: Server) -> Iterator[smtplib.SMTP]:
    try:
        tls, name = _tls(mail), mail.address.partition("@")[2]
        client = (
            smtplib.SMTP_SSL(server.host, server.port, name, timeout=_TIMEOUT, context=tls)
            if server.protection == "tls"
            else smtplib.SMTP(server.host, server.port, name, timeout=_TIMEOUT)
        )
        with closing(client):
            if server.protection == "starttls":
                client.starttls(context=tls)
            client.ehlo()
            if _password(mail) and client.has_extn("auth"):
                client.login(mail.login, _password(mail))
            yield client
            with suppress(OSError):
                client.quit()
    except UnicodeError:
        raise MachineError("SMTP: the user and the password must be ASCII") from None
    except OSError as error:
        raise _failure("SMTP", mail, server, error) from error


def reply(code: int, words: bytes | str) -> str:
    """An SMTP server's answer, on one line."""
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return printable(" ".join([str(code), *text.split()]))


def _failure(protocol: str, mail: Mail, server: Server, error: Exception) -> MachineError:
    match error:
        case LoginError() if re.search(r"\[(UNAVAILABLE|INUSE|LIMIT)\]", str(error)):
            cause = f"it can't let {mail.login} in for now ({_quoted(error)})"
        case smtplib.SMTPResponseException() if 400 <= error.smtp_code < 500:
            cause = reply(error.smtp_code, error.smtp_error)
        case LoginError() | smtplib.SMTPAuthenticationError():
            source = _PASSWORD_VARIABLE if _PASSWORD_VARIABLE in os.environ else "`password`"
            cause = (
                f"it refuses {mail.login} with this {source} ({_quoted(error)}); "
                "most providers want an application password. Outlook takes none, "
                "so kletka can't use a mailbox there"
            )
        case smtplib.SMTPResponseException():
            cause = reply(error.smtp_code, error.smtp_error)
        case ssl.SSLCertVerificationError():
            cause = (
                f"its certificate isn't trusted ({error.verify_message}); "
                "check `host`, or name a private authority in `ca_file`"
            )
        case ssl.SSLError() | TimeoutError() | smtplib.SMTPServerDisconnected():
            cause = f'{error}; is `security = "{server.protection}"` right for this port?'
        case _:
            cause = str(error)
    return MachineError(f"{protocol} at {server.host}:{server.port}: {cause}")


def _quoted(error: Exception) -> str:
    """Both libraries quote the server's words as bytes."""
    return re.sub(r"^.*?b['\"]|['\"]\)?$", "", str(error))


def _password(mail: Mail) -> str:
    return os.environ.get(_PASSWORD_VARIABLE, mail.password)


def _tls(mail: Mail) -> ssl.SSLContext:
    return ssl.create_default_context(cafile=config().path(mail.ca_file) if mail.ca_file else None)
