"""Whether every dependency has a wheel for each system: `python -m tests.platforms.wheels`. It needs uv."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PYTHONS = ("3.11", "3.13", "3.14")
KNOWN_GAP = ("macOS, Intel", "3.14")  # start.py names it
SYSTEMS = {
    "64-bit Pi OS": "aarch64-manylinux_2_36",
    "Linux, x86-64": "x86_64-manylinux_2_34",
    "macOS, Apple silicon": "aarch64-apple-darwin",
    "macOS, Intel": "x86_64-apple-darwin",
    "Windows, x86-64": "x86_64-pc-windows-msvc",
    "Windows, ARM": "aarch64-pc-windows-msvc",
}


os.environ.setdefault("MACOSX_DEPLOYMENT_TARGET", "14.0")


def resolves(platform, python, *options):
    command = ["uv", "pip", "compile", "pyproject.toml", "--only-binary", ":all:", "--python-platform", platform]
    done = subprocess.run([*command, "--python-version", python, *options], cwd=ROOT, capture_output=True, text=True)
    if done.returncode and not options:
        print(done.stderr, file=sys.stderr)
    return done.returncode == 0


if __name__ == "__main__":
    whole = True
    for system, platform in SYSTEMS.items():
        for python in PYTHONS:
            game = resolves(platform, python)
            extras = [extra for extra in ("listen", "piper") if resolves(platform, python, "--extra", extra)]
            print(f"{system:22}Python {python}: {', '.join(['game', *extras]) if game else 'NO WHEELS'}")
            whole &= game or (system, python) == KNOWN_GAP
    sys.exit(not whole)
