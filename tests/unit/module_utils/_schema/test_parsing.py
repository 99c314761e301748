"""A report is read strictly, and what any release has stored is read whole."""

import json
import re
from dataclasses import MISSING, asdict, fields
from pathlib import Path

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.host import UpdateRecord
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.settings import WriteSettings
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.cluster import ClusterReport
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.host import HostReport
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.parsing import (
    Mismatch,
    Unreadable,
    parse,
    parse_stored,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.record import (
    Maintenance,
    OwnedFile,
    Record,
    SavedBackup,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.state import State
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.facts import Facts

from tests.schema import make

MEMBER = {"id": "1", "name": "cp1", "size": 7, "alarms": ["alarm:NOSPACE"]}
REPORTS = [
    make(
        HostReport,
        has_etcd_data=True,
        etcd_members=[MEMBER],
        needs_reboot=Unreadable("it cannot tell"),
        census={"secrets": {"a": 1}},
        record={"maintenance": {"round": 1.5}, "saved_before_upgrade": {"at": 1, "from_": "1.33.4"}},
        files={"/a": None, "/b": {"mode": 0o600}},
        backups={"schedule": {"age_recipients": ["a"], "copy_command": []}},
        rendered={"keys": {"/a": ["b"], "/c": {"secrets": ["d"]}, "/e": None}},
    ),
    make(ClusterReport, etcd=Unreadable("no answer"), nodes=[{"name": "cp1"}], charts={"changes": [{"object": "a"}]}),
]


def sent(report):
    return json.loads(json.dumps(asdict(report)))


@pytest.mark.parametrize("report", REPORTS, ids=lambda report: type(report).__name__)
def test_a_report_arrives_as_it_was_made_and_any_misspelt_field_is_refused(report):
    assert parse(type(report), sent(report)) == report
    for name in sent(report):
        misspelt = {key + "x" if key == name else key: value for key, value in sent(report).items()}
        with pytest.raises(Mismatch, match=f"unknown field {name}x"):
            parse(type(report), misspelt)
        del misspelt[f"{name}x"]
        with pytest.raises(Mismatch, match=f"lacks the field {name}"):
            parse(type(report), misspelt)


@pytest.mark.parametrize("kind", [HostReport, ClusterReport, Facts])
def test_no_fact_has_a_default_that_would_pass_for_a_finding(kind):
    assert [each.name for each in fields(kind) if (each.default, each.default_factory) != (MISSING, MISSING)] == []


@pytest.mark.parametrize(
    ("field", "value"),
    [("has_etcd_data", None), ("has_etcd_data", "hunter2"), ("free_bytes", True), ("etcd_members", [{"id": "1"}])],
)
def test_a_value_of_another_type_is_refused_by_its_name_alone(field, value):
    with pytest.raises(Mismatch, match=field) as refusal:
        Facts.parse({**sent(REPORTS[0]), field: value})
    assert "hunter2" not in str(refusal.value)


def test_what_could_not_be_read_is_neither_true_nor_false():
    with pytest.raises(TypeError, match="it cannot tell"):
        bool(parse(HostReport, sent(REPORTS[0])).needs_reboot)


def test_what_is_stored_may_lack_fields_have_later_ones_or_hold_nulls():
    stored = {
        "format": 1,
        "kubelet": None,
        "of_a_later_release": 1,
        "written": {"etcd": None},
        "files": {"/a": {"secret": True}},
        "maintenance": {"round": "2027-01", "stage": "tasks", "was_ready": None},
        "saved_before_upgrade": {"at": 7, "from": "1.33.4", "to": "1.34.3"},
    }
    assert parse_stored(Record, stored) == Record(
        format=1,
        written={"etcd": None},
        files={"/a": OwnedFile(secret=True)},
        maintenance=Maintenance("2027-01", "tasks"),
        saved_before_upgrade=SavedBackup(7, "1.33.4", "1.34.3"),
    )
    with pytest.raises(Mismatch, match=r"State\.removed"):
        parse_stored(State, {"removed": "w1"})


@pytest.mark.parametrize(
    "write",
    [
        lambda: UpdateRecord({"unfinshed": None}),
        lambda: UpdateRecord({"maintenance": {"rounds": "a"}}),
        lambda: WriteSettings(state={"keys": {"rewriten": ""}}),
    ],
)
def test_no_step_writes_a_field_that_nothing_reads(write):
    with pytest.raises(TypeError, match="has no field"):
        write()


@pytest.mark.parametrize(("kind", "heading"), [(State, "ballast-state"), (Record, "record.json")])
def test_the_manual_describes_every_stored_field(kind, heading):
    sections = (Path(__file__).parents[4] / "docs/formats.md").read_text().split("\n## ")
    section = next(each for each in sections if heading in each.partition("\n")[0])
    described = {name for cell in re.findall(r"^\| (`.*?) \|", section, re.MULTILINE) for name in cell.split("`")[1::2]}
    assert described == {each.name for each in fields(kind)} - {"format"}
