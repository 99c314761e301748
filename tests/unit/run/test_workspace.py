"""The folder that the tasks of a run share, which a killed run leaves behind."""

from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.workspace import Workspace


def test_nothing_in_it_can_be_read_without_the_run(tmp_path):
    run = Workspace(str(tmp_path), "cluster", "holder", 1, "seed", 0)
    run.put("report", "w1", value={"mirror": "https://user:hunter2@mirror.example.org"})
    (stored,) = tmp_path.iterdir()
    assert b"hunter2" not in stored.read_bytes()
    assert run.get("report", "w1") == {"mirror": "https://user:hunter2@mirror.example.org"}
