"""What an archive may show. A setting shows only if it is known to be plain, and the others are hidden in logs too."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ...module_utils._addons.object_changes import HIDDEN
from ...module_utils._base import layout
from ...module_utils._base.errors import redact
from ...module_utils._base.trees import FLAGS, Path, Tree, parse_flags
from ...module_utils._base.urls import without_password
from ...module_utils._config.comparison import tree_of
from ...module_utils._files import secrecy
from ...module_utils._host.installed import manifest_flags
from ...module_utils._schema.parsing import known
from .._intent import secret_values
from .._model.secrets import SETTINGS, Secrets, field_of, joined, spelling
from .._model.world import Host, World
from .._plan import diffs, hiding

# Settings whose values are words of Kubernetes and containerd, or the names of nodes and images.
_VOCABULARY = frozenset(
    """
    apiVersion kind name namespace component tier type operator effect scheme protocol port path image imagePullPolicy
    priority priorityClassName mode authorization-mode enable-admission-plugins disable-admission-plugins controllers
    feature-gates runtime-config kubelet-preferred-address-types requestheader-allowed-names service-account-issuer
    requestheader-extra-headers-prefix requestheader-group-headers requestheader-username-headers cluster-name
    tls-cipher-suites tls-min-version cipher-suites initial-cluster initial-cluster-state hostname-override
    pod-infra-container-image cgroupDriver clusterDomain clusterName dnsDomain kubernetesVersion imageRepository
    imageTag controlPlaneEndpoint encryptionAlgorithm sandbox sandbox_image runtime_type snapshotter
    default_runtime_name no_proxy NO_PROXY
    """.split()  # noqa: SIM905
)
_ADDRESS = r"(\d{1,3}(\.\d{1,3}){3}|\[?[0-9a-f]{0,4}(:[0-9a-f]{0,4}){2,7}\]?|localhost)"
# A switch, a small number, a duration, a size, an address or a path of the system.
_PLAIN_FORM = re.compile(
    r"(?i:true|false)|-?\d{0,5}|(\d{1,5}(\.\d{1,3})?(ms|[hms%]|[KMG]i?))+"
    rf"|(https?://)?{_ADDRESS}(:\d{{1,5}}|/\d{{1,3}})?|(unix://)?/(etc|var|run|usr|opt)/[\w./-]*"
)
_LIKELY_SECRETS = re.compile(
    # The kubelet and the runtime quote other people's pods: their environment, their commands and their output.
    r"&\w*Container\{.*(?= start failed in pod)|&\w+(?<!Metadata)\{.*"
    r"""|\b(?:cmd|execCommand|args|env|output|probeOutput|body)=.*|\bcommand (?:['[]|\\").*"""
    r"|(?<=Request Body).*|(?<=Response Body).*"
    r"|\b(?:Bearer|Basic) [\w+/=.~-]{8,}"
)
_QUERY = re.compile(r"""(https?://[^\s"?]{1,2000}\?)[^\s"]+""")
_LONG_WORD = re.compile(r"[\w+/=-]{32,}")
_NAME = re.compile(r"""(?<![\w.-])(?:([\w.-]+)\\?["']?[ \t]*[:=][ \t]*|(--[\w-]+)[ \t]+)""")
_VALUE = re.compile(r"""\\".*?\\"|"(?:[^"\\\n]|\\.)*"|'.*?'|\[.*?\]|(?:Bearer |Basic )?\S+""")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

_Setting = tuple[Path, Any]


def _of_host(host: Host) -> dict[str, Tree]:
    """Return the host's settings, by where they are."""
    evidence, facts, found = known(host.evidence), host.observed, {}
    for name, text in evidence.configs.items() if evidence else ():
        found[name] = tree_of(name, text) or {FLAGS: manifest_flags(text)}
    if facts:
        foreign = {name: flag.value for name, flag in facts.foreign_kubelet_flags.items()}
        found["kubelet's command"] = {FLAGS: facts.kubelet_flags}
        found["kubelet's unit"] = {FLAGS: foreign}
        found.update({path: tree_of(layout.KUBELET, text) or {} for path, text in facts.kubelet_drop_ins.items()})
        found.update({f"running {name}": {FLAGS: parse_flags(argv[1:])} for name, argv in facts.processes.items()})
    if facts and facts.containerd:
        for path, text in {layout.CONTAINERD: facts.containerd.config, **facts.containerd.imports}.items():
            with suppress(tomllib.TOMLDecodeError):
                found[path] = tomllib.loads(text.removeprefix("\ufeff"))
    return found


def _of_cluster(world: World) -> dict[str, Tree]:
    stored = world.stored
    return {"kubeadm-config": stored.cluster, "kubelet-config": stored.kubelet or {}} if stored else {}


def _leaves(tree: Tree) -> Iterator[_Setting]:
    return ((tuple(map(str, path[1:])), value) for path, value in secret_values.leaves(tree))


class Censor:
    def __init__(self, world: World) -> None:
        self._inventory = world.secrets or Secrets()
        self._secret_names = joined(self._inventory.fields, hiding.recorded(world) or {}).get(SETTINGS, frozenset())
        self._settings = {"": _of_cluster(world), **{host.alias: _of_host(host) for host in world.hosts}}
        trees = (tree for each in self._settings.values() for tree in each.values())
        settings = {(path, str(value)) for tree in trees for path, value in _leaves(tree)}
        self._plain = {each for each in settings if self._is_plain(*each)}
        values = [value if (path, value) in self._plain else secret_values.Secret(value) for path, value in settings]
        found = secret_values.find({"found": [*values, *(host.name for host in world.hosts)]})
        self._secrets = Secrets(self._inventory.texts | found.texts)

    def _is_plain(self, path: Path, value: str) -> bool:
        name = field_of(path)
        is_written = (name, spelling(value)) in self._inventory.plain
        if diffs.is_secret_by_name(path, spelling(value)) or (name in self._secret_names and not is_written):
            return False
        if is_written or name in ("no_proxy", "NO_PROXY"):
            return True
        if path[-1] == "value":  # a variable of the environment, or a header
            return False
        is_program = name == "command" and value in layout.STATIC_PODS
        return is_program or name in _VOCABULARY or all(map(_PLAIN_FORM.fullmatch, value.split(",")))

    def settings(self, alias: str = "") -> str:
        """List the settings of a host, or else the cluster's shared ones."""
        lines = [
            f"{place} {diffs.field_name(path)}: {value if (path, str(value)) in self._plain else HIDDEN}\n"
            for place, tree in self._settings[alias].items()
            for path, value in _leaves(tree)
        ]
        return "".join(self._without_known(_CONTROLS.sub(" ", line)) for line in lines)

    def _without_known(self, text: str) -> str:
        return _QUERY.sub(rf"\1{HIDDEN}", without_password(redact(self._secrets.scrub(text))))

    def text(self, text: str) -> str:
        """Hide the known secrets, and then whatever looks like one."""
        text = _LIKELY_SECRETS.sub(HIDDEN, _CONTROLS.sub(" ", self._without_known(text)))
        return _without_named(_LONG_WORD.sub(lambda found: HIDDEN if _is_random(found[0]) else found[0], text))

    def data(self, data: Any) -> Any:
        if isinstance(data, dict):
            return {self.text(str(key)): self.data(item) for key, item in data.items()}
        if isinstance(data, list | tuple):
            return list(map(self.data, data))
        return self.text(data) if isinstance(data, str) else data


def _is_random(word: str) -> bool:
    return all(re.search(letters, word) for letters in ("[a-z]", "[A-Z]", r"\d"))


def _without_named(text: str) -> str:
    """Hide what follows a name such as `password`."""
    pieces, shown_from = [], 0
    for name in _NAME.finditer(text):
        if name.start() >= shown_from and secrecy.names_a_secret(name[1] or name[2]):
            value = _VALUE.match(text, name.end())
            if value and value[0].strip('"\\') not in ("true", "false"):
                pieces += [text[shown_from : name.end()], HIDDEN]
                shown_from = value.end()
    return "".join([*pieces, text[shown_from:]])
