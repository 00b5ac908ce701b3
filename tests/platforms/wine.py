"""Plays the last commit on Windows's own Python under Wine, from the launcher, in a folder with an accent and a space.

    sudo python3 -m tests.platforms.wine FOLDER [PYTEST'S OPTIONS]

It needs Debian on x86-64, and fetches the rest. FOLDER keeps what was built, about 4 GB, for the next run. The tests
that need a browser or a device skip themselves.
"""

import ctypes
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import threading
import wave

from tests.platforms.debian import CERTIFICATES, Debian, Page, expect, once, run, unpack_project, wait_for, work_folder

DRIVE = "/root/.wine/drive_c"
PROJECT = f"{DRIVE}/Zoë Smith/countdown"
ADDRESS, PORT = "192.0.2.7", 8967  # on a network that only this check has
WINE = {
    "WINEDEBUG": "-all",
    "XDG_RUNTIME_DIR": "/tmp",
    "WINE_D3D_CONFIG": "renderer=no3d",  # or, with no screen, a library complains on standard error
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",  # Wine's own C library lacks what NumPy needs
    "WINEPATH": r"C:\Python;C:\Python\Library\bin",
    "PIP_CERT": f"Z:{CERTIFICATES}",
}
# These need the system's voice, whose SAPI Wine cannot run.
NEED_A_VOICE = (
    "web/test_serving.py::test_settings_are_remembered_and_a_line_that_was_said",
    "app/startup/test_unattended.py::test_settings_that_would_stop",
    "app/startup/test_voice.py::test_a_game_that_began_quiet",
    "app/startup/test_voice.py::test_a_yes_with_no_network",
    "app/startup/test_voice.py::test_rate_and_volume",
    "doctor/test_doctor.py::test_a_voice_that_is_unknown",
    "doctor/test_doctor.py::test_the_command_gives_a_line",
    "speaking/test_heard_round.py",
    "speaking/test_natural_voice.py::test_the_usual_voice_takes_over",
    "speaking/test_speaker.py",
)
# These imitate Linux's list of cameras with symbolic links, which Wine does not make.
NEED_LINKS = (
    "camera/test_webcams.py::test_a_camera_that_fails_is_passed_over",
    "camera/test_webcams.py::test_an_external_camera_is_preferred_and_named[linux]",
    "camera/test_webcams.py::test_linux_knows",
    "doctor/test_doctor.py::test_cameras_are_listed_by_name[linux]",
)
LEFT_OUT = " ".join(f"--deselect=tests/{name}" for name in (*NEED_A_VOICE, *NEED_LINKS, "web/page/"))
_FETCH_PYTHON = """
import asyncio, sys, rattler
async def fetch():
    records = await rattler.solve(["conda-forge"], ["python=3.12"], platforms=["win-64", "noarch"])
    await rattler.install(records, sys.argv[1], platform=rattler.Platform("win-64"), show_progress=False)
asyncio.run(fetch())
"""
_NEW_NETWORK = 0x40000000  # CLONE_NEWNET


def wine_system(folder):
    Debian(folder / "wine").create("wine", "wine64")


def windows_python(folder):
    """conda-forge's, since python.org's installer does not run without a screen."""
    system, tools = Debian(folder / "wine"), folder / "tools"
    system.write("/root/.asoundrc", "pcm.!default { type null }\n")
    system.run("sh", "-c", "wine wineboot --init && wineserver --wait", **WINE)
    run(sys.executable, "-m", "venv", tools)
    run(tools / "bin/pip", "install", "--quiet", "py-rattler")
    run(tools / "bin/python", "-c", _FETCH_PYTHON, system.path(f"{DRIVE}/Python"))


class Windows:
    def __init__(self, folder):
        self.system = Debian(folder / "wine")

    def launcher(self, *words, folder=PROJECT, **environment):
        """Its output is a pipe, as it is when a user redirects it."""
        command = ["/usr/lib/wine/wine64", "cmd", "/c", "call", "Start on Windows.bat", *words]
        return self.system.command(*command, cwd=folder, COMPANION_HOME=r"C:\Zoë Smith\data", **WINE | environment)

    def output_of(self, *words, typed="", **options):
        done = subprocess.run(self.launcher(*words, **options), input=typed.encode(), stdout=subprocess.PIPE)
        return done.returncode, done.stdout.decode(errors="replace")

    def shut_down(self):
        run(*self.system.command("wineserver", "--kill"), check=False)
        self.system.run("wineserver", "--wait")


def check_the_launcher(windows):
    alone = windows.system.path(f"{DRIVE}/Zoë Smith/from the ZIP")
    shutil.rmtree(alone, ignore_errors=True)
    alone.mkdir()
    shutil.copy(windows.system.path(f"{PROJECT}/Start on Windows.bat"), alone)
    status, printed = windows.output_of(folder=f"{DRIVE}/Zoë Smith/{alone.name}")
    expect("the launcher notices that it is alone, as it is inside a ZIP", status and "Extract All" in printed)
    shutil.copy(windows.system.path(f"{PROJECT}/start.py"), alone)
    status, printed = windows.output_of(folder=f"{DRIVE}/Zoë Smith/{alone.name}", WINEPATH="")
    expect("with no Python it says so", status and "needs Python" in printed)


def check_the_demo(windows):
    status, printed = windows.output_of("demo", "--fast", "--json")
    answers = [event["value"] for event in map(json.loads, printed.splitlines()) if event["event"] == "answer"]
    expect("the demo is read and answered", (status, answers) == (0, [967]))
    _, printed = windows.output_of("--source", "none", "--fast", "--new", typed="join Маша\n")
    expect("a name in another alphabet comes whole through a pipe", "Маша" in printed)


def check_the_natural_voice(windows):
    code = "from companion.speaking.natural_voice import *; prepare(Path(r'C:\\Zoë Smith\\voices'), lambda *_: None)"
    windows.system.run(
        "/usr/lib/wine/wine64",
        r".venv\Scripts\python.exe",
        "-c",
        code,
        cwd=PROJECT,
        **WINE | {"SSL_CERT_FILE": WINE["PIP_CERT"]},
    )
    voice = r"C:\Zoë Smith\voices\en_US-ljspeech-medium.onnx"
    status, printed = windows.output_of("demo", "--fast", "--voice", voice, "--audio-out", "demo.wav", "--json")
    warnings = [event for event in map(json.loads, printed.splitlines()) if event["event"] == "warning"]
    with wave.open(str(windows.system.path(f"{PROJECT}/demo.wav"))) as sound:
        sounded = any(sound.readframes(sound.getnframes()))
    expect("the natural voice is installed, and speaks the demo", (status, warnings, sounded) == (0, [], True))


def check_a_round_with_phones(windows):
    command, events = windows.launcher("--source", "none", "--new", "--port", str(PORT), "--quiet", "--json"), []
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as game:
        threading.Thread(target=lambda: events.extend(map(json.loads, game.stdout)), daemon=True).start()
        try:
            wait_for("the game starts", lambda: any(event["event"] == "page" for event in events))
            laptop, phone = Page("127.0.0.1", PORT), Page(ADDRESS, PORT)
            expect(
                "the page and the guide are served",
                "<main" in laptop.request("/") and "<h1" in laptop.request("/guide/"),
            )
            phone.pair(laptop.ask("/api/phones", on=True)["code"])
            phone.ask("/api/phones/me", name="Zoë")
            wait_for("phones go on under an open page, and one joins", lambda: laptop.score("Zoë") == 0)
            laptop.act("deal", target=967, hand="J J 6 8 Q 10 10")
            wait_for("a round is dealt", lambda: phone.view()["target"] == 967)
            phone.win_the_round("Zoë")
            laptop.ask("/api/quit", sure=True)
            wait_for("the page closes the game", lambda: game.poll() == 0)
        finally:
            windows.shut_down()


def leave_the_network():
    """From here on this process and its children have only a made-up network, so phones are on for nobody else."""
    if ctypes.CDLL(None, use_errno=True).unshare(_NEW_NETWORK):
        sys.exit(f"A network namespace cannot be made ({os.strerror(ctypes.get_errno())}).")
    for words in ("link add lan type veth peer name hub", f"address add {ADDRESS}/24 dev lan"):
        run("ip", *words.split())
    for link in ("lo", "lan", "hub"):
        run("ip", "link", "set", link, "up")


def main():
    venv = {} if importlib.util.find_spec("ensurepip") else {"ensurepip": "python3-venv"}
    folder = work_folder(__doc__, debootstrap="debootstrap", ip="iproute2", git="git", **venv)
    once(wine_system, folder)
    once(windows_python, folder)
    windows = Windows(folder)
    windows.system.share_network()
    commit = unpack_project(windows.system.path(PROJECT))
    shutil.rmtree(windows.system.path(f"{DRIVE}/Zoë Smith/data"), ignore_errors=True)
    try:
        expect("the launcher installs", windows.output_of("--version")[1].startswith("companion"))
        expect("and adds what the tests need", windows.output_of("test", "--version")[0] == 0)
        check_the_natural_voice(windows)
        windows.shut_down()
        leave_the_network()
        check_the_launcher(windows)
        check_the_demo(windows)
        check_a_round_with_phones(windows)
        expect(
            "the tests pass",
            run(*windows.launcher("test", "-q", *sys.argv[2:], PYTEST_ADDOPTS=LEFT_OUT), check=False).returncode == 0,
        )
    finally:
        windows.shut_down()
    print(f"All is well under Wine, at {commit}.")


if __name__ == "__main__":
    main()
