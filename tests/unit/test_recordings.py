"""What real hosts reported on the lab still parses, and gives the plan that it gave there."""

import pytest

from tests.recorder import recording, replay


@pytest.fixture(params=recording.MOMENTS)
def text(request):
    path = recording.FOLDER / f"{request.param}.yml"
    assert path.exists(), f"{path.name} is missing. Run `make recordings`."
    return path.read_text()


def test_the_reports_give_the_recorded_plan(text):
    recorded = recording.from_text(text)
    assert replay.plan_of(recorded) == recorded["plan"]


def test_it_holds_no_key_or_token(text):
    assert recording.secrets_in(text) == []
