#!/bin/sh
# shellcheck disable=SC2034
launcher=$(readlink -f -- "$0")
here=${launcher%/*}

has() { command -v "$1" >/dev/null; }

# A file manager gives it no terminal, so the set-up's progress and any error would not be seen.
if [ $# = 0 ] && [ ! -t 1 ] && [ -n "${DISPLAY-}${WAYLAND_DISPLAY-}" ] && [ -z "${SKIRMISH_LAUNCHER-}" ]; then
    export SKIRMISH_LAUNCHER=1
    for terminal in xdg-terminal-exec "gnome-terminal --" "ptyxis --" "kgx --" "konsole -e" "xfce4-terminal -x" \
        "mate-terminal -x" "x-terminal-emulator -e" "alacritty -e" kitty foot "xterm -e"; do
        has "${terminal% *}" && exec $terminal /bin/sh "$launcher"
    done
    log=$(mktemp --suffix=.txt)
    /bin/sh "$launcher" >"$log" 2>&1 </dev/null && exec rm "$log"
    has zenity && exec zenity --text-info --title=skirmish --filename="$log"
    has kdialog && exec kdialog --title skirmish --textbox "$log"
    has xmessage && exec xmessage -file "$log"
    exec xdg-open "$log"
fi

if [ ! -f "$here/assets/launcher.sh" ]; then
    echo "The rest of skirmish is not beside this file. Extract the whole folder, and start it from there." >&2
    [ -t 0 ] && read -r _
    exit 1
fi

advice="Install your system's package python3, with python3-venv on Debian or Ubuntu,
and start this file again. If it is too old, see https://www.python.org/downloads/"
# shellcheck source=assets/launcher.sh
. "$here/assets/launcher.sh"
