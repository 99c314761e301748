"""Writing files on a node."""

import os

from ansible_collections.ballast.kubeadm.plugins.module_utils._host import system


def test_a_write_syncs_the_content_before_the_rename_and_the_folder_after_it(tmp_path, monkeypatch):
    target, synced = tmp_path / "file", []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append((os.fstat(descriptor).st_ino, target.exists())))

    system.write(str(target), "text")

    assert synced == [(target.stat().st_ino, False), (tmp_path.stat().st_ino, True)]
    assert list(tmp_path.iterdir()) == [target]
