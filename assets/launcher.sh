# shellcheck shell=sh disable=SC2154
# The part of the Mac's and Linux's launchers that finds a Python that suits skirmish, and runs start.py.
# They set `here`, `advice` on getting Python, and perhaps a `stub` that must not be run.

try() {
    [ -x "$1" ] && [ "$1" != "${stub-}" ] || return
    "$1" "$here/start.py" --check-python </dev/null >/dev/null 2>&1
    [ $? = 42 ] && printf %s "$1" && exit
}

# The Python that it was set up with comes first, so that installing another undoes nothing.
find_python() (
    IFS=:
    set -f
    try "$here/.venv/bin/python"
    for name in python3.15 python3.14 python3.13 python3.12 python3.11 python3 python; do
        for folder in $PATH; do
            try "$folder/$name"
        done
    done
    exit 1
)

if python=$(find_python); then
    [ $# -gt 0 ] || cd "$here" || exit
    "$python" "$here/start.py" "$@" && exit
    code=$?
else
    printf '%s\n' "skirmish needs Python 3.11 or later, and found none that suits it." "$advice" >&2
    code=1
fi
if [ -t 0 ]; then
    printf '\nPress Enter to close. ' >&2
    read -r _
fi
exit $code
