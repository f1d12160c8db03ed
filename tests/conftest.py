import hypothesis
import pytest

import plagiarism.config.celery  # noqa: F401  (so that views send their tasks to the tests' Redis)
from tests.installation import Installation

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
hypothesis.settings.load_profile("seeded")


@pytest.fixture
def installation(tmp_path):
    """A `translatio serve` of its own, not yet started."""
    server = Installation(tmp_path / "data folder")
    yield server
    server.stop()
