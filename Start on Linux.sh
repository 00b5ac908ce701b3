#!/bin/sh
# Finds a Python that works, and runs start.py with it in a terminal, which stays open to show an error.
cd "$(dirname "$0")" || exit

# Some file managers run a script with no window.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ $# = 0 ] && [ -z "$COMPANION_IN_TERMINAL" ]; then
    export COMPANION_IN_TERMINAL=1
    for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" "xterm -e"; do
        command -v "${terminal% *}" >/dev/null && exec $terminal sh "$PWD/$(basename "$0")"
    done
fi

if [ ! -f start.py ]; then
    echo "The companion is still inside its ZIP file, or this file has been moved out of its folder."
    echo "Extract the whole ZIP file. Then run this file in the new folder."
else
    for python in .venv/bin/python python3 python3.13 python3.12 python3.11 python3.14 ""; do
        "$python" start.py --will-do >/dev/null 2>&1 && break
    done
    if [ -n "$python" ]; then
        "$python" start.py "$@" && exit
    else
        echo "The companion needs a 64-bit Python, from 3.11 to 3.14, with its venv module."
        echo "Install it with one of these lines, and run this file again."
        echo "  Debian, Ubuntu, Mint, Pi OS:  sudo apt install python3-venv"
        echo "  Ubuntu 22.04:                 sudo apt install python3.11-venv"
        echo "  Fedora:                       sudo dnf install python3.13"
    fi
fi
printf '\nPress Enter to close.\n'
read -r _
exit 1
