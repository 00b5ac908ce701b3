import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from companion import service as manager
from companion.game.errors import BadInputError
from companion.service import NAME, unit_text
from companion.storage.settings import load_settings
from tests.programs import write_program

INSTALL = ("service", "install", "--no-listen")


def test_install_enables_and_starts_the_unit_and_lets_it_start_at_boot(systemd, companion, home):
    done = companion(*INSTALL, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout) == {
        "installed": True,
        "unit": str(systemd.unit),
        "at_boot": True,
        "listening": False,
        "natural_voice": False,
    }
    assert systemd.changes() == [
        "systemctl --user daemon-reload",
        f"systemctl --user enable {systemd.unit}",
        f"systemctl --user restart {NAME}",
        "loginctl enable-linger ann",
    ]
    assert {
        f'ExecStart=":{sys.executable}" -P -m companion service run',
        f'Environment="COMPANION_HOME={home}"',
        "Restart=on-failure",
        "StartLimitIntervalSec=0",
        "WantedBy=default.target",
    } <= set(systemd.unit.read_text().splitlines())
    assert load_settings(pytest.fail).listen is False


def test_a_speech_model_that_cannot_be_had_costs_only_the_listening(systemd, companion, tmp_path):
    done = companion("service", "install", "--listen-model", tmp_path, "--json")
    assert (done.returncode, json.loads(done.stdout)["listening"]) == (0, False)
    assert done.stderr.startswith("The service will play without listening.") and systemd.unit.exists()
    settings = load_settings(pytest.fail)
    assert (settings.listen, settings.listen_model) == (True, None)


def test_lingering_that_is_refused_gives_the_command_that_fixes_it(systemd, companion):
    systemd.answer({"enable-linger": (1, "Could not enable linger: Access denied")})
    done = companion(*INSTALL)
    assert done.returncode == 1 and "sudo loginctl enable-linger ann" in done.stderr and "boot" not in done.stdout
    systemd.answer({"enable-linger": (1, ""), "show-user": (0, "Linger=yes")})
    assert companion(*INSTALL).returncode == 0


def test_uninstall_stops_and_removes_it_and_may_be_repeated(systemd, companion):
    companion(*INSTALL)
    removed = [json.loads(companion("service", "uninstall", "--json").stdout)["removed"] for _ in range(2)]
    assert removed == [True, False] and not systemd.unit.exists()
    assert systemd.changes()[4:] == [f"systemctl --user disable --now {NAME}", "systemctl --user daemon-reload"]


@pytest.mark.parametrize(
    ("trouble", "words"),
    [("no program", "has no systemd"), ("no manager", "(Failed to connect to bus)"), ("sudo", "without sudo")],
)
def test_without_systemd_it_says_so_and_writes_nothing(systemd, companion, monkeypatch, home, trouble, words):
    if trouble == "no program":
        (systemd.folder / "systemctl").unlink()
    elif trouble == "no manager":
        systemd.answer({"--user": (1, "Failed to connect to bus.\nAnd more.")})
    else:
        monkeypatch.setenv("SUDO_USER", "ann")
        monkeypatch.setenv("LOGNAME", "root")
    done = companion(*INSTALL, "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1) and words in done.stderr
    assert not systemd.unit.exists() and not home.exists()


def test_a_systemctl_that_hangs_is_given_up(systemd, monkeypatch):
    write_program(systemd.folder / "systemctl", "import time; time.sleep(99)")
    monkeypatch.setattr(manager, "PATIENCE", 0.2)
    with pytest.raises(BadInputError, match="gave no answer"):
        manager.check_available()


@pytest.mark.parametrize(("state", "ok"), [("running", True), ("dead", None), ("auto-restart", False)])
def test_the_doctor_reports_the_service(systemd, state, ok):
    from companion.doctor.computer import check_service

    assert check_service(None).message == "The game does not start at boot."
    manager.install("")
    systemd.answer({"--property=SubState": (0, state)})
    assert check_service(None).ok is ok


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd-analyze is not installed")
@pytest.mark.parametrize("name", ["plain", "Ann and Ben", "100%h %% $HOME ${X} é;#"])
def test_systemd_reads_the_paths_as_they_are_meant(tmp_path, name):
    """`verify` only parses the file. It fails on a program that is not there, and can print what it understood."""
    python, home, unit = tmp_path / name / "python", tmp_path / name / 'a "b" \\n', tmp_path / NAME
    python.parent.mkdir()
    python.symlink_to(sys.executable)
    unit.write_text(unit_text(python, home), encoding="utf-8")

    def verify(level):
        environment = {"PATH": os.environ["PATH"], "SYSTEMD_LOG_LEVEL": level, "LANG": "C.UTF-8"}
        return subprocess.run(["systemd-analyze", "verify", unit], env=environment, capture_output=True, text=True)

    done = verify("info")
    assert done.returncode == 0 and NAME not in done.stderr
    assert f"Environment: COMPANION_HOME={home}\n" in verify("debug").stdout
    python.unlink()
    assert str(python) in verify("info").stderr


@pytest.mark.parametrize(("python", "home"), [("/o'brien/python", "/a"), ("/python", "/a\nExecStart=b")])
def test_a_path_that_a_unit_cannot_hold_is_refused(python, home):
    with pytest.raises(BadInputError, match="systemd cannot"):
        unit_text(Path(python), Path(home))
