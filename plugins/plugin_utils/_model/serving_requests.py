"""Whether a request for a kubelet's serving certificate asks only for what is that node's own.

The kubelet takes the names from its Node's status, which it writes itself, and the signer does not check them.
"""

from __future__ import annotations

import base64
from collections.abc import Collection
from contextlib import suppress

from ...module_utils._base.text import listing
from ...module_utils._schema.cluster import ServingRequest

# ansible-core requires cryptography, but its sanity tests import plugins without it.
with suppress(ImportError):
    from cryptography import x509

_PREFIX = "system:node:"
_USAGES = frozenset({"server auth", "digital signature"})


def node_of(request: ServingRequest) -> str:
    """Name the node that sent a request, or return "" if no kubelet did."""
    user = request.username
    return user.removeprefix(_PREFIX) if user.startswith(_PREFIX) else ""


def objection(request: ServingRequest, own: Collection[str]) -> str:
    """Say why a request must not be approved, if so. `own` are the names and addresses of its sender's host."""
    try:
        parsed = x509.load_pem_x509_csr(base64.b64decode(request.request))
        subject = sorted((part.rfc4514_attribute_name, part.value) for part in parsed.subject)
        extensions = [extension.value for extension in parsed.extensions]
    except (ValueError, x509.DuplicateExtension, x509.UnsupportedGeneralNameType):
        return "it cannot be read"
    if subject != [("CN", request.username), ("O", "system:nodes")]:
        return "its subject is not that of the kubelet that sent it"
    if set(request.usages) - {"key encipherment"} != _USAGES:
        return f"it is for {listing(map(repr, request.usages or ['nothing']))}"
    if len(extensions) != 1 or not isinstance(extensions[0], x509.SubjectAlternativeName) or not len(extensions[0]):
        return "it asks for other things than names and addresses"
    strange = [repr(str(name.value)) for name in extensions[0] if not _is_among(name, own)]
    return f"it names {listing(strange)}, which is not known to be that host's own" if strange else ""


def _is_among(name: x509.GeneralName, own: Collection[str]) -> bool:
    if isinstance(name, x509.IPAddress):
        return str(name.value) in own
    return isinstance(name, x509.DNSName) and name.value.lower() in own


def describe(request: ServingRequest, why: str) -> str:
    return f"Request {request.name} of {request.username} for a serving certificate stays pending: {why}."
