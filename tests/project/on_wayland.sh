#!/usr/bin/env bash
# on_wayland.sh PROGRAM opens the window under a Wayland compositor with no screen and no X server.
set -euo pipefail
scratch=$(mktemp -d)
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2; tail -n 8 "$scratch"/*.log >&2' ERR
unset DISPLAY QT_QPA_PLATFORM
export HOME=$scratch XDG_CONFIG_HOME=$scratch XDG_RUNTIME_DIR=$scratch LC_ALL=C.UTF-8

timeout 120 weston --backend=headless-backend.so --shell=kiosk-shell.so --socket=test >"$scratch/weston.log" 2>&1 &
started=($!)
trap 'kill "${started[@]}" || true; wait; rm -rf "$scratch"' EXIT

# await COMMAND... repeats the command until it succeeds, for up to a minute.
await() {
    for _ in {1..300}; do
        "$@" && return
        sleep 0.2
    done
    return 1
}

await test -S "$scratch/test"
XDG_SESSION_TYPE=wayland WAYLAND_DISPLAY=test WAYLAND_DEBUG=1 "$1" 2>"$scratch/protocol.log" &
started=($! "${started[@]}")
await grep -qs 'set_app_id("lloydscope")' "$scratch/protocol.log"
await grep -qE 'wl_surface.[0-9]+\.attach\(wl_buffer' "$scratch/protocol.log"

# The compositor's screen is small, and it ends a program whose window does not fit.
sleep 2
kill -0 "${started[0]}"
