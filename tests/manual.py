"""The manual's pages and their snippets, for the tests that try them."""

import re
import shlex
import textwrap
from pathlib import Path

from ansible.inventory.helpers import get_group_vars
from ansible.inventory.manager import InventoryManager
from ansible.parsing.splitter import parse_kv

CHECKOUT = Path(__file__).resolve().parents[1]
PAGES = sorted(
    path
    for pattern in ("*.md", "docs/*.md", "roles/*/README.md", "examples/*/README.md")
    for path in CHECKOUT.glob(pattern)
)


def text_of(page):
    """`page` is a name in docs/, or a full path."""
    return (CHECKOUT / "docs" / page).read_text()


def snippets(page, language):
    found = re.findall(rf"^ *```{language}\n(.*?)^ *```", text_of(page), re.DOTALL | re.MULTILINE)
    return list(map(textwrap.dedent, found))


def files_of(page):
    """The YAML snippets that begin with a comment which names their file, by that name."""
    return {found[1]: text for text in snippets(page, "yaml") if (found := re.match(r"# (\S+)\n", text))}


def use_inventory(rig, folder, files):
    """Write these files, and give the engine's rig what Ansible reads from their folder `inventory`."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    inventory = InventoryManager(rig.loader, [str(folder / "inventory")])
    rig.groups = {name: inventory.get_groups_dict()[name] for name in rig.groups}
    rig.host_variables = {host.name: get_group_vars(host.get_groups()) for host in inventory.get_hosts()}
    rig.playing, rig.variables = list(rig.host_variables), {}
    for path in rig.loader.find_vars_files(str(folder / "inventory/group_vars"), "all"):
        rig.variables.update(rig.loader.load_from_file(path, trusted_as_template=True))


def launch(rig, command):
    """Have the engine's rig plan with the options of an ansible-playbook command."""
    words = shlex.split(command)
    rig.registered, rig.check_mode, rig.extra_variables = {}, "--check" in words, {}
    for given in (words[index + 1] for index, word in enumerate(words) if word == "-e"):
        load = rig.loader.load_from_file
        file = str(Path(given[1:]).absolute())  # a newer loader keeps the folder in which it was made
        rig.extra_variables.update(load(file, trusted_as_template=True) if given[0] == "@" else parse_kv(given))
    return rig.survey()
