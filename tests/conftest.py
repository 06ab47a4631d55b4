import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data():
    """The folder of licensed evaluation data."""
    folder = os.environ.get("TACBENCH_DATA")
    if not folder:
        pytest.skip("TACBENCH_DATA is not set; it names the folder of licensed TAC and DUC data")
    return Path(folder).resolve()
