"""Runs the last commit as a Pi does, on a real kernel in QEMU, with systemd, PipeWire, a webcam and a USB speaker.

    sudo python3 -m tests.platforms.qemu FOLDER

It installs the service, reboots, plays a round, replugs the camera, cuts the power and resumes. It needs Debian on
x86-64, and fetches the rest. FOLDER keeps what was built, about 5 GB, for the next run. The guest has no network.
"""

import array
import re
import socket
import subprocess
from contextlib import closing
from pathlib import Path

from tests.platforms.debian import CERTIFICATES, Debian, Page, expect, once, run, unpack_project, wait_for, work_folder

PACKAGES = (
    *("linux-image-amd64", "linux-headers-amd64", "v4l2loopback-dkms", "tiny-initramfs", "kmod", "udev", "e2fsprogs"),
    *("systemd-sysv", "dbus", "dbus-user-session", "libpam-systemd", "polkitd", "sudo", "openssh-server"),
    *("python3-venv", "pipewire-audio"),
)
PROJECT = "/home/pi/countdown"
FILES = {
    "/etc/hostname": "raspberrypi\n",
    "/etc/fstab": "/dev/vda / ext4 noatime 0 1\n",
    "/etc/sudoers.d/pi": "pi ALL=(ALL) NOPASSWD: ALL\n",
    "/etc/systemd/network/wired.network": "[Match]\nName=en*\n[Network]\nAddress=10.0.2.15/24\n",
    "/etc/modprobe.d/webcam.conf": "options v4l2loopback card_label=Webcam exclusive_caps=1\n",
    "/etc/systemd/system/webcam.service": (
        "[Service]\nExecStartPre=modprobe v4l2loopback\nExecStart=python3 /opt/webcam/webcam.py\n"
        "[Install]\nWantedBy=multi-user.target\n"
    ),
}


def guest_system(folder):
    Debian(folder / "guest").create(*PACKAGES)


def guest_settings(folder):
    guest = Debian(folder / "guest")
    for name, text in FILES.items():
        guest.write(name, text)
    run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / "key")
    guest.run("useradd", "--create-home", "--shell", "/bin/bash", "--groups", "adm,audio,video", "pi")
    guest.write("/home/pi/.ssh/authorized_keys", (folder / "key.pub").read_text())
    guest.run("systemctl", "enable", "systemd-networkd", "webcam")
    guest.run("systemctl", "mask", "systemd-networkd-wait-online", "apt-daily.timer", "apt-daily-upgrade.timer")
    (kernel,) = guest.path("/usr/lib/modules").iterdir()
    modules = "--include-modules=virtio_blk,ext4,crc32c_generic"
    guest.run("mktirfs", "-o", "/boot/initrd", "-m", "no", "-M", "no", modules, kernel.name)


def make_the_disk(folder):
    """start.py installs here, where there is a network and no emulator to slow it."""
    guest = Debian(folder / "guest")
    guest.share_network()
    commit = unpack_project(guest.path(PROJECT))
    guest.write("/opt/webcam/webcam.py", Path(__file__).with_name("webcam.py").read_text())
    guest.run("python3", "start.py", "--version", cwd=PROJECT, PIP_CERT=CERTIFICATES)
    guest.run(".venv/bin/python", "-m", "compileall", "-q", "companion", cwd=PROJECT)
    guest.run(".venv/bin/python", "/opt/webcam/webcam.py", "sample_images/demo.mp4", cwd=PROJECT)
    guest.run("chown", "-R", "pi:", "/home/pi")
    guest.write("/etc/hosts", "127.0.0.1 localhost raspberrypi\n")
    guest.write("/etc/resolv.conf", "")
    (folder / "disk.img").unlink(missing_ok=True)
    run("mke2fs", "-q", "-t", "ext4", "-d", guest.root, folder / "disk.img", "4G")
    return commit


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Pi:
    """Switched on. `close` cuts the power."""

    def __init__(self, folder):
        self._folder, self._ssh, self._web = folder, free_port(), free_port()
        forwards = f"hostfwd=tcp:127.0.0.1:{self._ssh}-:22,hostfwd=tcp:127.0.0.1:{self._web}-:8967"
        (kernel,) = folder.glob("guest/boot/vmlinuz-*")
        options = (
            "-accel tcg -cpu Nehalem -m 2048 -nodefaults -display none -serial file:console.log -device virtio-rng-pci "
            f"-kernel guest/boot/{kernel.name} -initrd guest/boot/initrd -drive file=disk.img,format=raw,if=virtio "
            f"-netdev user,id=lan,restrict=on,{forwards} -device virtio-net-pci,netdev=lan,romfile= "
            "-audiodev wav,id=room,path=speaker.wav -device qemu-xhci -device usb-audio,audiodev=room,buffer=49152"
        )
        boot = "root=/dev/vda rootfstype=ext4 ro console=ttyS0 quiet mitigations=off"
        # The guest's clock counts its instructions, so a busy or slow host does not trip the game's time limits.
        command = ["qemu-system-x86_64", "-icount", "shift=1", *options.split(), "-append", boot]
        with (folder / "qemu-errors.log").open("w") as errors:
            self._running = [subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stderr=errors)]

    def close(self):
        for process in self._running:
            process.kill()
            process.wait()

    def _over_ssh(self, line):
        options = ("StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "KexAlgorithms=curve25519-sha256")
        ssh = ["ssh", "-qF", "none", "-i", self._folder / "key", "-p", str(self._ssh), "-oConnectTimeout=120"]
        return [*ssh, *(f"-o{option}" for option in options), "pi@127.0.0.1", line]

    def shell(self, line):
        """What it printed, or None if it failed."""
        done = run(*self._over_ssh(line), stdout=subprocess.PIPE, text=True, check=False)
        return None if done.returncode else done.stdout or "done"

    def wait_for_boot(self, what, other_than=None):
        def new_boot():
            return (boot := self.shell("cat /proc/sys/kernel/random/boot_id")) != other_than and boot

        return wait_for(what, new_boot)

    def follow_captions(self):
        follow = self._over_ssh("journalctl --boot --user-unit countdown-companion --output cat --follow --no-tail")
        with (self._folder / "captions.log").open("w") as captions:
            self._running.append(subprocess.Popen(follow, stdin=subprocess.DEVNULL, stdout=captions))

    def wait_to_hear(self, what, pattern):
        return wait_for(what, lambda: re.search(pattern, (self._folder / "captions.log").read_text(errors="replace")))

    def loud_samples(self):
        recording = (self._folder / "speaker.wav").read_bytes()[44:]
        return sum(abs(sample) > 300 for sample in array.array("h", recording[: len(recording) & ~1])[::100])

    def page(self):
        (page := Page("127.0.0.1", self._web)).request("/" + self.wait_to_hear("it gives its page", r"\?token=\S+")[0])
        return page


def install_and_reboot(pi):
    first_boot = pi.wait_for_boot("it boots")
    expect("the service installs", pi.shell(f"cd {PROJECT} && python3 start.py service install"))
    pi.shell("sudo systemctl reboot")
    pi.wait_for_boot("it reboots", other_than=first_boot)
    pi.follow_captions()
    pi.wait_to_hear("it says that it is ready, though it has no speech model and no network", "I'm ready")
    wait_for("the speaker sounds", pi.loud_samples)


def play_a_round(pi):
    page = pi.page()
    page.act("join", player="Ann")
    page.act("no_clock")
    pi.shell("sudo touch /run/deal")
    pi.wait_to_hear("it reads the deal from the webcam, and says the target", "Target 967")
    before = pi.loud_samples()
    page.win_the_round("Ann")
    wait_for("the verdict is spoken", lambda: pi.loud_samples() > before)


def replug_the_camera(pi):
    pi.shell("sudo rm /run/deal; sudo systemctl stop webcam")
    pi.wait_to_hear("it misses the camera", "lost the camera")
    wait_for("the camera is unplugged", lambda: pi.shell("sudo modprobe --remove v4l2loopback"))
    pi.shell("sudo modprobe v4l2loopback video_nr=5 && sudo systemctl start webcam")
    pi.wait_to_hear("it finds it again under another number", "camera is back")


def resume(pi):
    pi.wait_for_boot("it boots after a power cut")
    pi.follow_captions()
    page = pi.page()
    offer = wait_for("after a power cut the page offers the game", lambda: page.view()["proposal"])
    pi.wait_to_hear("and so does the voice", re.escape(offer["message"][:20]))
    wait_for("the speaker sounds", pi.loud_samples)
    page.act("approve")
    wait_for("the game goes on with its score", lambda: page.score("Ann") == 1)


def main():
    programs = {"qemu_system_x86_64": "qemu-system-x86", "ssh": "openssh-client", "mke2fs": "e2fsprogs", "git": "git"}
    folder = work_folder(__doc__, debootstrap="debootstrap", **programs)
    once(guest_system, folder)
    once(guest_settings, folder)
    commit = make_the_disk(folder)
    with closing(Pi(folder)) as pi:
        install_and_reboot(pi)
        play_a_round(pi)
        replug_the_camera(pi)
    with closing(Pi(folder)) as pi:
        resume(pi)
    print(f"All is well in QEMU, at {commit}.")


if __name__ == "__main__":
    main()
