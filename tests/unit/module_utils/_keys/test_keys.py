"""The named keys on a host, and the files that are made of them."""

import base64
import json
import os
from datetime import UTC, datetime

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.keys import AwaitNewTokens
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._change.change import Change
from ansible_collections.ballast.kubeadm.plugins.module_utils._change.request import Request
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import installed, record
from ansible_collections.ballast.kubeadm.plugins.module_utils._keys import issued_tokens, kinds, publication, store
from ansible_collections.ballast.kubeadm.plugins.module_utils._pki import keyrings
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._local import new_keys
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.unit.module_utils.simulation import API, PEERS, pem, quiet, recipe


def _founding_ca():
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=kubernetes")
    made = x509.CertificateBuilder(name, name, key.public_key(), 1, datetime.now(UTC), datetime(2099, 1, 1))
    private = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    public = made.sign(key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM)
    return {"private": private.decode(), "public": public.decode(), "label": "old"}


OLD = _founding_ca()
NEW = new_keys.make("ca", "a", {"initial": OLD})
KEYS = {"ca": {"initial": OLD, "a": NEW}, "encryption": {"a": new_keys.make("encryption", "a", {})}}


def pki(name=""):
    return f"{layout.DEFAULT_PKI_DIR}/{name}".rstrip("/")


def receive(encryption=()):
    return store.receive(pki(), json.dumps({"keys": KEYS, "encryption": encryption}))


def change(flags=None, **keys):
    goal = recipe(apiServer=flags or {})
    Change(Request(goal, replace=[API], restart=[API], keys=keys, peers=PEERS, timeout=5), quiet).apply()


@pytest.fixture
def holder(control_plane):
    control_plane.put(pki("ca.crt"), OLD["public"])
    receive()
    return control_plane


def test_a_new_ca_is_of_the_old_ones_type_and_certified_by_it():
    old, new, cross = (
        x509.load_pem_x509_certificate(text.encode())
        for text in (OLD["public"], NEW["public"], NEW["cross"]["initial"])
    )

    cross.verify_directly_issued_by(old)
    new.verify_directly_issued_by(new)
    assert (cross.subject, cross.public_key()) == (new.subject, new.public_key())
    assert new.public_key().curve.name == "secp256r1"
    assert new_keys.make("ca", "a", {"initial": OLD})["label"] != NEW["label"] == new.fingerprint(hashes.SHA256()).hex()


def test_an_encryption_keys_label_is_what_a_host_shows_for_it():
    found = keyrings.encryption_keyring(store.encryption_text(KEYS, ["a", "initial"]))

    assert found == {"secrets": [KEYS["encryption"]["a"]["label"], "identity"]}


def test_receiving_is_private_and_leaves_a_file_alone_that_is_being_read(holder):
    path = pki(kinds.ENCRYPTION_FILE)
    assert not receive()
    assert {os.stat(each).st_mode & 0o777 for each in kinds.own_files(pki())} == {0o600}
    change({keyrings.ENCRYPTION: path}, encryption=["a", "initial"])
    before = holder.read(path)

    receive(["initial"])

    assert holder.read(path) == before
    assert store.export([])["encryption"] == ["a", "initial"]
    assert "private" not in repr(store.labels())


def test_the_used_ca_comes_first_and_the_other_vouches_for_it(holder):
    change(ca=["a", "initial"])

    bundle = NEW["public"] + OLD["public"]
    assert (holder.read(pki("ca.crt")), holder.read(pki("ca.key"))) == (bundle, NEW["private"])
    assert holder.read(pki(kinds.SIGNER_FILE)) == NEW["public"]
    assert holder.read(pki("apiserver.crt")) == pem(b"old") + NEW["cross"]["initial"]
    assert {installed.credentials(path).ca.decode() for path in (layout.ADMIN_CONF, layout.KUBELET_CONF)} == {bundle}
    assert NEW["label"] in record.read().authorities

    change(ca=["a"])

    assert holder.read(pki("apiserver.crt")) == pem(b"old")
    assert installed.credentials(layout.ADMIN_CONF).ca.decode() == NEW["public"]


def test_a_failed_change_puts_every_key_back(holder):
    before = holder.outcome()

    with pytest.raises(BallastError, match="The change was undone"):
        change({"crash": "1"}, ca=["a", "initial"], encryption=["a", "initial"])

    assert holder.outcome() == before


def test_a_key_that_the_host_lacks_stops_nothing(holder):
    with pytest.raises(BallastError, match="holds no encryption key b"):
        change(encryption=["b", "initial"])

    assert holder.happened("stop") == []


def test_forgetting_resumes_and_keeps_only_what_is_named(holder):
    def act():
        store.keep_only({"ca": ["a"], "encryption": []})

    for expected in holder.kills(act):
        act()
        assert holder.outcome() == expected
    assert store.read(pki()) == {"ca": {"a": NEW}}
    assert [path for path in kinds.own_files(pki()) if os.path.exists(path)] == [pki(kinds.STORE)]


def token(kid, uid="", **claims):
    claims["kubernetes.io"] = {"namespace": "shop", "pod": {"name": "web", "uid": uid}}
    parts = [{"kid": base64.urlsafe_b64encode(kid).decode().rstrip("=")}, claims, {}]
    return ".".join(base64.urlsafe_b64encode(json.dumps(each).encode()).decode().rstrip("=") for each in parts)


def test_a_token_that_the_cni_keeps_counts_until_it_expires(node):
    calico, left = (f"{layout.CNI_CONFIG_DIR}/{name}-kubeconfig" for name in ("calico", "former"))
    for path, kid, expiry in ((calico, b"\1", node.time() + 60), (left, b"\2", node.time() - 60)):
        node.put(path, f'users:\n- user:\n    token: "{token(kid * 32, exp=expiry)}"\n')

    assert issued_tokens.of_pods() == {"01" * 8: [calico]}
    with pytest.raises(BallastError, match=r"calico-kubeconfig still has a token.*Restart the CNI's pod"):
        AwaitNewTokens(["01" * 8], timeout=5).run(quiet)


def test_only_the_tokens_that_the_kubelet_asked_for_count(node):
    volume = f"{layout.KUBELET_DIR}/pods/one/volumes/kubernetes.io~projected/access/..data"
    for name, text in {"token": token(b"\1" * 32, "one"), "a/copied": token(b"\2" * 32, "two"), "x": "a.b.c"}.items():
        node.put(f"{volume}/{name}", text)

    assert issued_tokens.of_pods() == {"01" * 8: ["shop/web"]}


def test_a_published_copy_loses_only_the_dropped_ca():
    stranger = pem(b"someone else's")
    accepting, dropping = (
        publication.Goal(NEW["public"]),
        publication.Goal(NEW["public"], OLD["public"] + NEW["public"]),
    )
    copy = OLD["public"] + stranger + NEW["public"]

    assert dropping.without_dropped(copy) == stranger + NEW["public"]
    assert [goal.is_met_by(copy) for goal in (accepting, dropping)] == [True, False]
    assert not accepting.is_met_by(OLD["public"])
