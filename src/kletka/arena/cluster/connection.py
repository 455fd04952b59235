"""From the address that a user types to a Dask client."""

import ipaddress
import logging
import re
from contextlib import suppress
from typing import Any

from distributed import Client, Security

from kletka.errors import InputError, MachineError
from kletka.translation import gettext as _

_ADDRESS = re.compile(r"(?:(tcp|tls)://)?([\w.-]{1,253}|\[[\w:.%]{2,60}\]):([0-9]{1,5})/?")
_log = logging.getLogger(__name__)


def connect(address: str) -> Any:
    protocol, host, port = parse_address(address)
    protocol = protocol or ("tls" if Security().require_encryption else "tcp")
    if protocol == "tls":
        _require_certificates()
    elif not _is_this_machine(host.strip("[]")):
        _log.warning(_("Without TLS, anyone who reaches this cluster's ports can run code on it."))
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    address = f"{protocol}://{host}:{port}"
    try:
        return Client(address, set_as_default=False)
    except (OSError, RuntimeError) as error:
        raise MachineError(
            _(
                "no Dask scheduler answers at {address} ({error}). Check the address, tls:// "
                "or tcp://, and the certificates"
            ).format(address=address, error=error.__cause__ or error)
        ) from error


def parse_address(address: str) -> tuple[str | None, str, int]:
    parts = _ADDRESS.fullmatch(address.strip().lower())
    if not parts or not 0 < int(parts[3]) < 65536:
        raise InputError(
            _("--cluster {address}: give a Dask scheduler, as in tls://host:8786").format(
                address=address
            )
        )
    return parts[1], parts[2], int(parts[3])


def _require_certificates() -> None:
    try:
        context = Security().get_connection_args("client")["ssl_context"]
    except (OSError, ValueError) as error:
        raise InputError(
            _("Dask's TLS files can't be used: {error}").format(error=error)
        ) from error
    if context is None:
        raise InputError(
            _(
                "a tls:// cluster needs ca-file, client.cert and client.key under "
                "distributed.comm.tls in Dask's configuration, such as "
                "~/.config/dask/tls.yaml"
            )
        )


def _is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
