"""Runs the companion on an emulated Cortex-A72, the Pi 4's processor, and compares it with this machine.

    python -m tests.platforms.arm FOLDER

It needs Debian and `qemu-aarch64-static`. Debian's arm64 Python and the aarch64 wheels are fetched into FOLDER, once;
nothing is installed. It takes some ten minutes, shows that the code runs, and says nothing about speed.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np

from companion.speaking.tts_client import Synthesiser
from companion.speaking.voices import Voice
from tests.speaking.recording import find_in_order, read_wav

ROOT = Path(__file__).parents[2]
CORE = """processor\t: {}
BogoMIPS\t: 108.00
Features\t: fp asimd evtstrm crc32 cpuid
CPU implementer\t: 0x41
CPU architecture: 8
CPU variant\t: 0x0
CPU part\t: 0xd08
CPU revision\t: 3

"""


def run(*command, **options):
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=True, **options).stdout


def unpack_python(folder, system):
    apt = folder / "apt"
    for part in ("lists/partial", "archives/partial"):
        (apt / part).mkdir(parents=True, exist_ok=True)
    (apt / "status").touch()
    settings = {"Dir::State": apt, "Dir::State::status": apt / "status", "Dir::Cache": apt, "Debug::NoLocking": 1}
    settings |= {"APT::Architecture": "arm64", "APT::Architectures": "arm64", "APT::Install-Recommends": 0}
    apt_get = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in settings.items())]
    subprocess.run([*apt_get, "update"], stderr=subprocess.DEVNULL)  # a source that fails may not be needed
    run(*apt_get, "install", "--download-only", "-y", "python3", "libstdc++6")
    for package in apt.glob("archives/*.deb"):
        run("dpkg-deb", "-x", package, system)
    if not (system / "lib").exists():
        (system / "lib").symlink_to("usr/lib")
    (system / "proc").mkdir(exist_ok=True)  # onnxruntime reads this, and crashes on an x86 machine's
    (system / "proc/cpuinfo").write_text("".join(map(CORE.format, range(os.cpu_count()))))


def emulated_python(folder):
    """A script that stands for the interpreter, so that the companion's child processes are emulated too."""
    system, python, packages = folder / "system", folder / "python", folder / "packages"
    if not python.exists():
        unpack_python(folder, system)
        real = (system / "usr/bin/python3").resolve()
        needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
        platforms = [f"--platform=manylinux_2_{minor}_aarch64" for minor in range(17, 37)]
        options = [*platforms, "--platform=manylinux2014_aarch64", "--only-binary=:all:", "--upgrade", "--no-compile"]
        version = real.name.removeprefix("python")
        run(sys.executable, "-m", "pip", "install", *options, "--python-version", version, "-t", packages, *needs)
        (system / "usr/lib/python3/dist-packages").mkdir(parents=True, exist_ok=True)
        (system / "usr/lib/python3/dist-packages/wheels.pth").write_text(f"{packages}\n")
        qemu = ["env", f"PYTHONHOME={system}/usr", "qemu-aarch64-static", "-cpu", "cortex-a72", "-L", system]
        python.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, [*qemu, "-0", python, real]))} "$@"\n')
        python.chmod(0o755)
    return python


def results(python, copy, name):
    def companion(*words):
        environment = os.environ | {"COMPANION_HOME": str(copy / f"{name}-home")}
        command = [python, "-m", "companion", *words, "--json"]
        done = subprocess.run(command, cwd=copy, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        return [json.loads(line) | {"ms": 0} for line in done.stdout.splitlines()]

    print(name, "is", run(python, "-c", "import platform; print(platform.machine())", text=True).strip(), flush=True)
    return (
        companion("read", *sorted(copy.glob("sample_images/*.jpg"))),
        companion("solve", "--batch", ROOT / "tests/solver/cases.jsonl"),
        companion("demo", "--fast", "--source", "sample_images/deal.jpg", "--audio-out", f"{name}.wav"),
    )


def compare_readings(here, there):
    def named(line):
        return line["round"], line["problem"], [(card["rank"], card["suit"], card["sure"]) for card in line["cards"]]

    same = bool(here) and list(map(named, here)) == list(map(named, there))
    if same:
        corners = [[card["corners"] for line in lines for card in line["cards"]] for lines in (here, there)]
        moved = np.abs(np.subtract(*corners)).max()
        print(f"read: the same {len(corners[0])} cards in {len(here)} pictures; corners within {moved:.1f} pixels")
    return same


def compare_speech(here, there, recording):
    """eSpeak never makes quite the same samples twice, so each line is looked for in the recording by its spectrum."""
    said = [[event for event in events if event["event"] == "said"] for events in (here, there)]
    lines, synthesiser = [event["text"] for event in said[0]], Synthesiser(Voice(rate=190))
    if not lines or lines != [event["text"] for event in said[1]]:
        return False
    heard_at = find_in_order(lines, read_wav(recording), synthesiser)
    synthesiser.close()
    apart = np.abs(np.subtract(heard_at, [event["t"] for event in said[0]])).max()
    print(f"speech: the demo's {len(lines)} lines are all in the file, within {apart:.2f} s of their moments here")
    return apart < 0.25


def main(folder):
    python, copy = emulated_python(folder), folder / "copy"
    shutil.rmtree(copy, ignore_errors=True)
    for part in ("companion", "calibration", "models", "sample_images"):  # so that both run the very same files
        shutil.copytree(ROOT / part, copy / part, ignore=shutil.ignore_patterns("training", "__pycache__"))
    here, there = results(sys.executable, copy, "here"), results(python, copy, "emulated")
    same = {"read": compare_readings(here[0], there[0]), "solve": bool(here[1]) and here[1] == there[1]}
    print(f"solve: the same steps in {sum(map(dict.__eq__, here[1], there[1]))} of {len(here[1])} rounds")
    same["speech"] = compare_speech(here[2], there[2], copy / "emulated.wav")
    print("All is the same." if all(same.values()) else f"Not the same: {[name for name in same if not same[name]]}")
    return int(not all(same.values()))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else __doc__)
