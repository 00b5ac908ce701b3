"""A Debian 13 in a folder, for the checks under Wine and in QEMU. It has Wine 10, and Pi OS is built on it."""

import http.client
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
WORKING = "5! * 8 + 8 - 6 + 5"  # for the demo's round
_MOUNTS = 'mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && mount --rbind /sys "$0/sys"'
_ENVIRONMENT = {"PATH": "/usr/sbin:/usr/bin", "HOME": "/root", "LANG": "C.UTF-8", "DEBIAN_FRONTEND": "noninteractive"}


def run(*command, **options):
    return subprocess.run(command, **{"stdin": subprocess.DEVNULL, "check": True} | options)


def work_folder(usage, **programs):
    """The folder named on the command line. `programs` are those needed here, each with its Debian package."""
    if len(sys.argv) < 2 or os.geteuid() != 0:
        sys.exit(usage)
    if missing := [package for program, package in programs.items() if not shutil.which(program.replace("_", "-"))]:
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-yqq", "--no-install-recommends", *missing, env=os.environ | _ENVIRONMENT)
    folder = Path(sys.argv[1]).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def once(build, folder):
    """A stage that was finished is not built again."""
    if not (done := folder / f"{build.__name__}.done").exists():
        print(f"Building: {build.__name__}", flush=True)
        build(folder)
        done.touch()


def unpack_project(into):
    """The last commit, in place of any earlier one. Its `.venv` is kept, for start.py to bring up to date."""
    into.mkdir(parents=True, exist_ok=True)
    for old in into.iterdir():
        if old.name != ".venv":
            shutil.rmtree(old) if old.is_dir() else old.unlink()
    archive = run("git", "-C", ROOT, "archive", "HEAD", stdout=subprocess.PIPE).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(into)
    return run("git", "-C", ROOT, "rev-parse", "--short", "HEAD", stdout=subprocess.PIPE, text=True).stdout.strip()


def wait_for(what, found, seconds=900):
    deadline = time.monotonic() + seconds
    while not (result := found()):
        if time.monotonic() > deadline:
            sys.exit(f"FAIL  {what}: not within {seconds} s")
        time.sleep(1)
    print(f"ok    {time.strftime('%T')}  {what}", flush=True)
    return result


def expect(what, true):
    wait_for(what, lambda: true, seconds=0)


def base(folder):
    shutil.rmtree(folder / "base", ignore_errors=True)
    run("debootstrap", "--variant=minbase", "--include=ca-certificates", "trixie", folder / "base")


class Debian:
    def __init__(self, root):
        self.root = root

    def create(self, *packages):
        once(base, self.root.parent)
        if not self.root.exists():
            run("cp", "-a", self.root.with_name("base"), self.root)
        self.write("/usr/sbin/policy-rc.d", "#!/bin/sh\nexit 101\n", 0o755)  # no service starts in the folder
        self.write("/etc/dpkg/dpkg.cfg.d/unsafe-io", "force-unsafe-io\n")
        self.share_network()
        self.run("apt-get", "update", "-qq")
        self.run("apt-get", "install", "-yqq", "--no-install-recommends", *packages)
        self.run("apt-get", "clean")

    def share_network(self):
        """It fetches as this machine does, and trusts what this machine trusts."""
        for name in ("/etc/resolv.conf", "/etc/hosts", CERTIFICATES):
            self.write(name, Path(name).read_text())

    def path(self, inside):
        return self.root / str(inside).lstrip("/")

    def write(self, inside, text, mode=0o644):
        path = self.path(inside)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.write_text(text)
        path.chmod(mode)

    def command(self, *words, cwd="/", **environment):
        """Its mounts are in a namespace of its own, so they go when it ends."""
        names = [f"{name}={value}" for name, value in (_ENVIRONMENT | environment).items()]
        enter = ["unshare", "--mount", "sh", "-c", f'{_MOUNTS} && exec chroot "$0" "$@"', self.root]
        return [*enter, "env", "-i", "-C", cwd, *names, *words]

    def run(self, *words, **options):
        return run(*self.command(*words, **options))


class Page:
    """A browser's part in a game, over plain HTTP. It keeps its connection and its cookie."""

    def __init__(self, host, port):
        self._connection, self._cookie = http.client.HTTPConnection(host, port, timeout=120), ""

    def request(self, path, body=None, headers=None):
        for last_try in (False, True):  # the server closes a connection that has been idle
            try:
                self._connection.request(
                    "POST" if body else "GET", path, body, {"Cookie": self._cookie} | (headers or {})
                )
                reply = self._connection.getresponse()
                break
            except ConnectionError:
                self._connection.close()
                if last_try:
                    raise
        self._cookie = reply.getheader("set-cookie", self._cookie).partition(";")[0]
        return reply.read().decode()

    def ask(self, path, **fields):
        return json.loads(self.request(path, json.dumps(fields) if fields else None))

    def pair(self, code):
        self.request("/pair", f"code={code}", {"Content-Type": "application/x-www-form-urlencoded"})

    def act(self, action, **fields):
        self.ask("/api/action", action=action, **fields)

    def view(self):
        return self.ask("/api/view")

    def win_the_round(self, player):
        self.act("call", player=player)
        wait_for(f"{player}'s call is heard", lambda: self.view()["hearing"])
        self.act("working", player=player, text=WORKING)
        wait_for("the working wins the round", lambda: self.score(player) == 1)

    def score(self, player):
        return self.view()["scores"].get(player)
