"""Installs the oldest version that pyproject.toml allows of each dependency, and tests with those.

    python -m tests.platforms.floors [PYTEST'S OPTIONS]

Run it with Python 3.11, the oldest. It needs uv, and fetches the rest.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
# Between them these use every dependency. The rest of the suite tests the game's own logic.
TESTS = ("camera", "speaking", "doctor", "storage", "cli", "web", "released", "test_api.py", "test_text.py")


def main(options):
    with tempfile.TemporaryDirectory() as folder:
        python, pins = Path(folder, "venv/bin/python"), Path(folder, "floors.txt")
        oldest = ["--resolution", "lowest-direct", "--extra", "listen", "--extra", "piper", "--no-annotate"]
        wheels = ["--quiet", "--python", python, "--only-binary", ":all:"]
        for command in (
            ["uv", "venv", "--quiet", "--python", sys.executable, python.parents[1]],
            ["uv", "pip", "compile", *wheels, *oldest, "--no-header", "--output-file", pins, "pyproject.toml"],
            ["uv", "pip", "install", *wheels, "--constraints", pins, "--editable", ".[listen,piper,test]"],
        ):
            subprocess.run(command, cwd=ROOT, check=True)
        print(*pins.read_text().split(), flush=True)
        chosen = options or [*(f"tests/{name}" for name in TESTS), "--ignore=tests/web/page"]
        return subprocess.call([python, "-m", "pytest", "-q", *chosen], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
