"""The archive, its encryption, and retention."""

import gzip
import io
import random
from pathlib import Path

import pyrage
import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._backup import archive, names
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._local import age, backup_files
from hypothesis import given
from hypothesis import strategies as st

DATABASE = random.Random(1).randbytes(3000)
MANIFEST = {
    "created": 1_800_000_000,
    "ca": "",
    "cluster_config": "{apiVersion: kubeadm.k8s.io/v1beta4, kubernetesVersion: v1.34.3}",
    "state": {},
    "edits": {},
    "files": {"/etc/kubernetes/pki/ca.key": {"mode": 0o600, "role": archive.KEY}},
}
CHUNK = 64 * 1024


def packed():
    output = io.BytesIO()
    contents = {archive.SNAPSHOT: DATABASE, "files/etc/kubernetes/pki/ca.key": b"key"}
    archive.write(output, MANIFEST, {name: io.BytesIO(data) for name, data in contents.items()})
    return output.getvalue()


def encrypted(data):
    return b"".join(age.encrypt(io.BytesIO(data), "pässword", work_factor=2))


def decrypted(data, passphrase="pässword"):
    return b"".join(age.decrypt(io.BytesIO(data), passphrase))


def test_an_archive_gives_back_what_went_in(tmp_path):
    manifest = archive.read(io.BytesIO(packed()), lambda name: (tmp_path / Path(name).name).open("wb"))
    assert manifest.items() >= MANIFEST.items()
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"etcd.db": DATABASE, "ca.key": b"key"}


@given(st.integers(0, len(packed()) - 8))
def test_an_archive_that_is_cut_anywhere_is_refused(length):
    with pytest.raises(BallastError, match="truncated"):
        archive.read(io.BytesIO(packed()[:length]))


def test_altered_contents_and_a_later_format_are_refused():
    def repacked(old, new):
        return io.BytesIO(gzip.compress(gzip.decompress(packed()).replace(old, new)))

    with pytest.raises(BallastError, match="do not match its checksums"):
        archive.read(repacked(DATABASE[:8], bytes(8)))
    with pytest.raises(BallastError, match="has format 2"):
        archive.read(repacked(b'"format": 1', b'"format": 2'))


@pytest.mark.parametrize("size", [0, 1, CHUNK, 2 * CHUNK + 1])
def test_another_implementation_of_age_opens_ours(size):
    data = random.Random(size).randbytes(size)
    assert pyrage.passphrase.decrypt(encrypted(data), "pässword") == data


def test_we_open_what_another_implementation_of_age_wrote():
    assert decrypted(pyrage.passphrase.encrypt(DATABASE * 50, "pässword")) == DATABASE * 50


def test_a_cut_between_two_chunks_and_a_wrong_passphrase_are_told_apart():
    whole = encrypted(bytes(2 * CHUNK))
    with pytest.raises(BallastError, match="truncated"):
        decrypted(whole[: -(CHUNK + 16)])
    with pytest.raises(BallastError, match="does not open it"):
        decrypted(whole, "other")


def test_only_a_whole_backup_gets_a_name(tmp_path):
    with pytest.raises(BallastError, match="truncated"):
        backup_files.save(iter([packed()[:-9]]), str(tmp_path), "kubernetes-1", "")
    assert list(tmp_path.iterdir()) == []
    saved = backup_files.save(iter([packed()]), str(tmp_path), "../kubernetes-1", "secret")
    assert (saved.parent, saved.stat().st_mode & 0o777) == (tmp_path, 0o600)
    assert str(backup_files.verify(str(saved), "secret").stored.version) == "1.34.3"
    with pytest.raises(BallastError, match="Set kubeadm_backup_passphrase"):
        backup_files.verify(str(saved), "")


@pytest.mark.parametrize(("keep", "days"), [(0, "1234"), (1, "4"), (2, "34"), (9, "1234")])
def test_retention_deletes_only_this_clusters_oldest(tmp_path, keep, days):
    others = {"notes.txt", "b-20260101T000000Z.tar.gz", "a-20250101T000000Z.tar.gz.keep"}
    for name in (*others, *(f"a-2026010{day}T000000Z.tar.gz" for day in "1234")):
        (tmp_path / name).touch()
    names.prune(tmp_path / "a-20260104T000000Z.tar.gz", "a", keep)
    assert {path.name for path in tmp_path.iterdir()} == others | {f"a-2026010{day}T000000Z.tar.gz" for day in days}


def test_what_is_encrypted_to_keys_opens_with_any_of_them_even_from_a_whole_key_file():
    first, second, stranger = (pyrage.x25519.Identity.generate() for _key in range(3))
    sealed = pyrage.encrypt(DATABASE, [first.to_public(), second.to_public()])

    def opened(identity, data=sealed):
        return b"".join(age.decrypt(io.BytesIO(data), "a passphrase", identity))

    assert opened(str(first)) == opened(f"\ufeff# created: today\r\n{stranger}\r\n{second}\r\n") == DATABASE
    for identity, reason in (
        ("", "Set kubeadm_backup_identity"),
        (str(stranger), "does not open"),
        (str(first)[:-1], "does not open"),
    ):
        with pytest.raises(BallastError, match=reason):
            opened(identity)
    with pytest.raises(BallastError, match="damaged"):
        opened(str(first), sealed[:-1])


def test_an_archive_without_a_snapshot_is_not_kept(tmp_path):
    with pytest.raises(BallastError, match="holds no etcd snapshot"):
        backup_files.save(archive.pieces(MANIFEST, {}), str(tmp_path), "kubernetes-1", "")
    assert list(tmp_path.iterdir()) == []
