#!/bin/sh
# Opens the archive's window, with the archive's fonts on a system that has none set up.
top=$(dirname "$(readlink -f "$0")")/..
[ -e "${FONTCONFIG_FILE:-/etc/fonts/fonts.conf}" ] || export FONTCONFIG_FILE="$top/share/fonts/fonts.conf"
exec "$top/libexec/lloydscope" "$@"
