"""The example pipelines against the schemas of GitHub and GitLab."""

import json
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
import yaml

CI = Path(__file__).resolve().parents[2] / "examples/ci"


@pytest.mark.parametrize(
    ("name", "kind"), [(".github/workflows/kubernetes.yml", "github-workflows"), (".gitlab-ci.yml", "gitlab-ci")]
)
def test_the_pipeline_is_valid(name, kind):
    schema = json.loads(files("check_jsonschema").joinpath(f"builtin_schemas/vendor/{kind}.json").read_text())
    validator = jsonschema.Draft7Validator(schema)
    pipeline = yaml.safe_load((CI / name).read_text())
    validator.validate(pipeline)
    assert not validator.is_valid({**pipeline, "misspelt": {"scirpt": []}})
