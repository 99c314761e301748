"""Inventories as people write them, loaded by real Ansible. No host is contacted."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml
from ansible.parsing.vault import VaultLib, VaultSecret

PLAY = [{"hosts": "cp1", "gather_facts": False, "tasks": [{"show_intent": {}}]}]
HOSTS = "kube_control_plane: {hosts: {cp1: }}\nkube_node: {hosts: {w1: }}\n"
CONFIGURATION = """\
kubeadm_cluster_configuration:
  apiServer:
    extraArgs: {profiling: "false", audit-log-maxage: "30"}
"""
REST = """\
kubeadm_version: "1.34.3"
kubeadm_remove: [w2, w3]
kubeadm_drain_timeout: 2
kubeadm_prepare_nodes: false
kubeadm_node_labels: {example.org/rack: "7"}
kubeadm_node_taints: [{key: slow, effect: NoSchedule}]
"""
DOCUMENT = """\
  apiVersion: kubeadm.k8s.io/v1beta4
  kind: ClusterConfiguration
  kubernetesVersion: v1.34.3
  apiServer:
    extraArgs:
      - {name: profiling, value: "false"}
      - {name: audit-log-maxage, value: "30"}
"""
INI = """\
[kube-master]
cp1
[kube-node]
w1
[all:vars]
kubeadm_version=1.34.3
kubeadm_remove=w2, w3
kubeadm_drain_timeout=2
kubeadm_prepare_nodes=false
kubeadm_node_labels={"example.org/rack": 7}
kubeadm_node_taints=[slow:NoSchedule]
kubeadm_cluster_configuration={"apiServer": {"extraArgs": {"profiling": false, "audit-log-maxage": 30}}}
"""


def vaulted(text, indent=""):
    return VaultLib().encrypt(text, VaultSecret(b"password")).decode().replace("\n", f"\n{indent}")


def in_yaml(variables):
    return {"hosts.yml": HOSTS, "group_vars/all.yml": variables}


def from_windows(files):
    return {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in files.items()}


FORMS = {
    "ini with the old group names": {"hosts": INI},
    "ini with CRLF": {"hosts": INI.replace("\n", "\r\n")},
    "CRLF and a BOM": from_windows(in_yaml(CONFIGURATION + REST)),
    "a pasted document": in_yaml(f"{REST}kubeadm_cluster_configuration:\n{DOCUMENT}"),
    "a pasted document as text": in_yaml(f"{REST}kubeadm_cluster_configuration: |\n  ---\n{DOCUMENT}"),
    "a document in a file from Windows": {
        **in_yaml(REST + """kubeadm_cluster_configuration: "{{ lookup('file', inventory_dir ~ '/k.md') }}"\n"""),
        **from_windows({"k.md": DOCUMENT}),
    },
    "dashes, booleans and numbers": in_yaml(
        REST + "kubeadm_cluster_configuration: {apiServer: {extraArgs: {--profiling: no, --audit-log-maxage: 30}}}"
    ),
    "a vaulted file": in_yaml(vaulted(CONFIGURATION + REST)),
    "a vaulted value": in_yaml(REST + CONFIGURATION.replace('{profiling: "false", ', "{profiling: '{{ secret }}', "))
    | {"group_vars/kube_control_plane.yml": f"secret: !vault |\n  {vaulted('false', '  ')}"},
    "a vaulted document": in_yaml(f"{REST}kubeadm_cluster_configuration: !vault |\n  {vaulted(DOCUMENT, '  ')}"),
}


def play(folder, files, playbook, *options, program=None):
    for name, text in {**{f"inventory/{name}": text for name, text in files.items()}, "password": "password"}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    (folder / "play.yml").write_text(yaml.safe_dump(PLAY))
    settings = {"ANSIBLE_ACTION_PLUGINS": str(Path(__file__).with_name("action_plugins")), "ANSIBLE_NOCOLOR": "1"}
    # Should a refusal ever fail to come first, ssh has nowhere to go.
    settings["ANSIBLE_SSH_EXECUTABLE"] = "false"
    done = subprocess.run(
        [
            program or Path(sys.executable).with_name("ansible-playbook"),
            "-vi",
            "inventory",
            "--vault-pass-file=password",
            playbook,
            *options,
        ],
        cwd=folder,
        env={**os.environ, **settings, "ANSIBLE_CALLBACK_RESULT_FORMAT": "json"},
        input="",
        capture_output=True,
        text=True,
        timeout=120,
    )
    return done.returncode, done.stdout + done.stderr


def intent(folder, files):
    status, output = play(folder, files, "play.yml")
    assert status == 0, output
    return json.loads((folder / "intent.json").read_text())


def refusal(folder, variables):
    status, output = play(folder, in_yaml(variables), "ballast.kubeadm.cluster")
    assert status and "Refused, and nothing was changed" in output and "Traceback" not in output, output
    return " ".join(output.split())


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    found = intent(tmp_path_factory.mktemp("clean"), in_yaml(CONFIGURATION + REST))
    assert found["problems"] == []
    assert found["cluster"]["cluster_configuration"] == yaml.safe_load(CONFIGURATION).popitem()[1]
    return found


@pytest.mark.parametrize("form", FORMS)
def test_each_form_means_the_same_as_the_clean_one(tmp_path, clean, form):
    assert intent(tmp_path, FORMS[form]) == clean


def test_mistakes_are_reported_together_with_their_cause(tmp_path):
    said = refusal(
        tmp_path,
        "kubeadm_version: 1.30\nkubeadm_node_lables: {}\nkubadm_cluster_configuration: {}\n"
        f"kubeadm_cluster_configuration: |\n  kind: InitConfiguration\n  ---\n{DOCUMENT}",
    )
    assert "kubeadm_version is the number 1.3, and YAML reads 1.30 as 1.3. Quote it" in said
    assert "Did you mean kubeadm_node_labels?" in said and "Did you mean kubeadm_cluster_configuration?" in said
    assert "kubeadm_cluster_configuration holds 2 YAML documents" in said


def test_two_misnamed_groups_are_refused_with_the_right_names(tmp_path):
    hosts = "kube_controlplane: {hosts: {cp1: }}\nkube_nodes: {hosts: {w1: }}\n"
    status, output = play(tmp_path, {"hosts.yml": hosts}, "ballast.kubeadm.cluster")
    assert status and "Did you mean kube_control_plane?" in output and "Did you mean kube_node?" in output, output


def test_kubelet_settings_for_one_group_are_pointed_to_patches(tmp_path):
    files = in_yaml('kubeadm_version: "1.34.3"') | {
        "group_vars/kube_node.yml": "kubeadm_kubelet_configuration: {maxPods: 50}"
    }
    status, output = play(tmp_path, files, "ballast.kubeadm.cluster")
    assert status and "use kubeadm_patches with target kubeletconfiguration" in " ".join(output.split()), output


def test_a_file_whose_content_comes_from_the_vault_is_secret_by_whatever_road(tmp_path):
    variables = f"""\
inline: !vault |
  {vaulted("hunter2", "  ")}
indirect: "{{{{ in_vault_file }}}}"
plain: hello
kubeadm_files:
  - {{dest: /src, src: token.txt}}
  - dest: /inline
    content: !vault |
      {vaulted("hunter2", "      ")}
  - {{dest: /templated, content: "a={{{{ inline | b64encode }}}}"}}
  - {{dest: /nested, content: {{a: ["{{{{ indirect }}}}"]}}}}
  - {{dest: /plain, content: "{{{{ plain }}}}"}}
  - {{dest: /declared, content: "{{{{ inline }}}}", secret: false}}
"""
    files = {
        "hosts.yml": HOSTS,
        "group_vars/all/main.yml": variables,
        "group_vars/all/vault.yml": vaulted("in_vault_file: hunter2"),
        "token.txt": vaulted("hunter2"),
    }
    assert intent(tmp_path, files)["files"] == {
        **{dest: [None, "600"] for dest in ("/src", "/inline", "/templated", "/nested")},
        "/plain": ["hello", "644"],
        "/declared": ["hunter2", "644"],
    }


def test_what_a_real_play_gives_a_variable_is_hidden_by_its_origin(tmp_path):
    """Each value is refused as a label, by a message that quotes it."""
    facts = {"literal_fact": "shown-3", "made_fact": "{{ lookup('file', 'password') }}-hidden"}
    facts |= {f"copied_{name}": f"{{{{ {name} }}}}" for name in ("survey", "credential", "pin", "prompt")}
    sources = ("in_inventory", "in_play", "registered", "survey", "prompt", "kubeadm_confirm", *facts)
    labels = {f"kubeadm_node_labels__{name}": {"a": f"{{{{ {name} }}}} !"} for name in sources}
    tasks = [{"set_fact": facts, "no_log": True}, {"debug": {"msg": "x{{ 1 }}"}, "register": "result"}]
    variables = {"in_play": "shown-2", "registered": "{{ result.msg }}-hidden", **labels}
    playbook = [{"hosts": "all", "gather_facts": False, "vars": variables, "pre_tasks": tasks}]
    playbook[0].update(roles=["ballast.kubeadm.join"], vars_prompt=[{"name": "prompt", "default": "typed-hidden"}])
    (tmp_path / "site.yml").write_text(yaml.safe_dump(playbook))
    (tmp_path / "extra.yml").write_text("{credential: filed-hidden, pin: 975319}")
    extra = ("-e=survey=also-hidden kubeadm_confirm=shown-4", "-e=@extra.yml")
    output = play(tmp_path, in_yaml("in_inventory: shown-1"), "site.yml", *extra)[1]
    assert all(f"'shown-{number} !'" in output for number in (1, 2, 3, 4)), output
    assert output.count("is '[hidden]'") >= 8 and "-hidden" not in output and "975319" not in output, output


def laughs(level):
    """A billion values, in a few lines."""
    return "a0: &a0 {x: 1}\n" + "".join(f"a{n + 1}: &a{n + 1} {level(', '.join([f'*a{n}'] * 10))}\n" for n in range(9))


@pytest.mark.parametrize(
    "variables",
    [
        laughs("[{}]".format) + "kubeadm_manifests: *a9",
        laughs("[{}]".format) + 'between: ["{{ a9 }}"]\nkubeadm_manifests: "{{ between }}"',
        "kubeadm_kubelet_configuration: " + json.dumps(laughs("{{<<: [{}]}}".format)),
        "kubeadm_kubelet_configuration: " + json.dumps("[" * 900),
        "kubeadm_kubelet_configuration: " + "{a: " * 50 + "1" + "}" * 50,
    ],
    ids=["aliases", "aliases behind templates", "merge keys in text", "deep text", "deep"],
)
def test_input_beyond_the_limits_is_refused_quickly(tmp_path, variables):
    started = time.monotonic()
    assert "is beyond the limit" in refusal(tmp_path, f'kubeadm_version: "1.34.3"\n{variables}')
    assert time.monotonic() - started < 60


@pytest.mark.parametrize(
    "choice", ["--tags=upgrade", "--skip-tags=untagged", "--skip-tags=all", "--tags=upgrade --skip-tags=always"]
)
def test_tags_that_leave_a_playbook_with_nothing_to_run_fail_it(tmp_path, choice):
    status, output = play(tmp_path, in_yaml(REST), "ballast.kubeadm.cluster", *choice.split())
    assert status and "nothing was done" in output and "Run it without tags" in output, output


def test_an_import_with_a_tag_of_its_own_may_be_left_out(tmp_path):
    (tmp_path / "site.yml").write_text("- {import_playbook: ballast.kubeadm.cluster, tags: [mine]}")
    status, output = play(tmp_path, in_yaml(REST), "site.yml", "--tags=other")
    assert status == 0 and "nothing was done" in " ".join(output.split()), output


@pytest.mark.parametrize("limit", ["all", "w1"])
def test_a_lookup_under_a_wrapper_finds_the_files_beside_the_inventory(tmp_path, limit):
    (tmp_path / "files").mkdir()
    (tmp_path / "files/ca.crt").write_text("a certificate")
    (tmp_path / "site.yml").write_text("- import_playbook: ballast.kubeadm.cluster")
    variables = REST + """kubeadm_files: [{dest: /etc/ca.crt, content: "{{ lookup('file', 'files/ca.crt') }}"}]"""
    output = play(tmp_path, in_yaml(variables), "site.yml", f"--limit={limit}")[1]
    assert "cannot be evaluated" not in output and "it is unreachable" in output, output


@pytest.mark.parametrize("version", ["2.16.14", "2.18.9"])
def test_an_old_ansible_is_told_which_version_is_needed(tmp_path, version):
    """BALLAST_OLD_ANSIBLE may name the ansible-playbook of a real one. Otherwise this one gives itself out as old."""
    pretender = tmp_path / "ansible-playbook"
    pretender.write_text(
        f"#!{sys.executable}\nfrom ansible import release\nrelease.__version__ = {version!r}\n"
        "from ansible.cli.playbook import main\nmain()\n"
    )
    pretender.chmod(0o755)
    old = os.environ.get("BALLAST_OLD_ANSIBLE", pretender)
    status, output = play(tmp_path, in_yaml(REST), "ballast.kubeadm.cluster", program=old)
    assert status and "ballast.kubeadm needs 2.19 or later" in output, output


def test_a_folder_with_a_template_means_the_same_as_its_rendered_files(tmp_path):
    variables = f"{REST}word: !vault |\n  {vaulted('hunter2', '  ')}\nkubeadm_manifests: [addons]\n"
    text = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {a: %s}\n"
    forms = {"plain": {"a.yml": text % "hunter2"}, "template": {"a.yml.j2": text % "{{ word }}"}}
    found = []
    for form, files in forms.items():
        (tmp_path / form / "addons").mkdir(parents=True)
        for name, content in files.items():
            (tmp_path / form / "addons" / name).write_text(content)
        found.append(intent(tmp_path / form, in_yaml(variables)))
    assert found[0] == found[1] and found[0]["problems"] == [] and found[0]["cluster"]["manifests"]
