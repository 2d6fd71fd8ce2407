#!/bin/sh
# shellcheck disable=SC2034
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
if [ ! -f "$here/assets/launcher.sh" ]; then
    echo "The rest of skirmish is not beside this file. Unzip the whole folder, and start it from there." >&2
    exit 1
fi

advice="Python is free. Install it from https://www.python.org/downloads/macos/
and double-click this file again."
[ "$(uname -m)" = arm64 ] || advice="$advice
On an Intel Mac, choose Python 3.13. Newer ones will not do."
stub=/usr/bin/python3 # Apple's offers to install developer tools, and is then too old
for version in 3.15 3.14 3.13 3.12 3.11; do
    PATH=$PATH:/Library/Frameworks/Python.framework/Versions/$version/bin
done
PATH=$PATH:/opt/homebrew/bin:/usr/local/bin:/opt/local/bin
# shellcheck source=assets/launcher.sh
. "$here/assets/launcher.sh"
