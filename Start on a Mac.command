#!/bin/sh
# Finds a Python that works, and runs start.py with it. The window stays open to show an error.
cd "$(dirname "$0")" || exit

fail() {
    printf '%s\n' "$@" "" "Press Return to close."
    read -r _
    exit 1
}

[ -f start.py ] || fail "This file is not in the companion's folder." \
    "Double-click the ZIP file to unpack it. Then double-click this file in the new folder."

# Plain python3 is left out: Apple's is too old, and running it asks to install the developer tools.
PATH="$PATH:/usr/local/bin:/opt/homebrew/bin"
for python in .venv/bin/python python3.13 python3.12 python3.11 python3.14; do
    if "$python" start.py --will-do >/dev/null 2>&1; then
        "$python" start.py "$@" || fail
        exit
    fi
done

echo "The companion needs Python, which is free, and this Mac has no version that will do."
echo "Press Return to download Python 3.13 from python.org, or close this window."
read -r _ && open https://www.python.org/ftp/python/3.13.9/python-3.13.9-macos11.pkg
fail "Open the download and follow its steps. Then double-click this file again."
