import subprocess
import sys

import pytest
from running import cli


@pytest.mark.parametrize("folder", ["original", "as-saved"])
def test_real_pages_are_right_in_every_field(shared, warehouse, folder):
    pages = shared / "pages" / folder
    assert cli("run", pages, "--warehouse", warehouse).returncode == 0
    check = [sys.executable, shared / "tools" / "check_pages.py", warehouse, pages]
    checked = subprocess.run(check, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr
