"""Module kubeconfig's reading of its options, and of a certificate with the real openssl."""

from datetime import UTC, datetime

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._pki.user_kubeconfig import Holder, holder_of, seconds_in
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

END = datetime(2031, 2, 3, 4, 5, 6, tzinfo=UTC)


@pytest.mark.parametrize("user", ["a", "zoë o'neil", "Doe, J. + O=system:masters", "a\\b", "#1"])
@pytest.mark.parametrize("groups", [[], ["ops"], ["ops", "on call", "a+b=c"]])
def test_a_holder_is_read_back_as_it_was_given(user, groups):
    key = ec.generate_private_key(ec.SECP256R1())
    # As Go writes it, with all the groups in one part.
    parts = [
        [x509.NameAttribute(x509.OID_ORGANIZATION_NAME, name) for name in groups],
        [x509.NameAttribute(x509.OID_COMMON_NAME, user)],
    ]
    name = x509.Name([x509.RelativeDistinguishedName(part) for part in parts if part])
    built = x509.CertificateBuilder(name, name, key.public_key(), 1, datetime(2020, 1, 1), END.replace(tzinfo=None))

    found = holder_of(built.sign(key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM))

    assert found == (Holder(user, frozenset(groups)), END.timestamp())


def test_times():
    assert [seconds_in(text) for text in ("30m", " 1h30m\n", "7d")] == [1800, 5400, 7 * 86400]
    for text in ("", "8", "1s", "-2h", "400d", "a week"):
        with pytest.raises(BallastError, match="from a minute to a year"):
            seconds_in(text)


@pytest.mark.parametrize("group", ["system:masters", " system:masters", "a,system:masters", '"system:masters"', ""])
def test_no_spelling_gets_system_masters_past_it(group):
    with pytest.raises(BallastError):
        Holder("a", frozenset({group})).check()
    with pytest.raises(BallastError):
        Holder(group, frozenset({group})).check()
