#!/usr/bin/env bash
# Gives this copy of Lloydscope a menu entry, an icon and its file types, for this user. --remove takes them away.
set -euo pipefail
top=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=applications/lloydscope.desktop

case ${1:-} in
'' | --remove) ;;
*) echo "Usage: $0 [--remove]" >&2 && exit 2 ;;
esac

for file in "$entry" icons/hicolor/scalable/apps/lloydscope.svg mime/packages/lloydscope.xml; do
    if (($# > 0)); then rm -f "$data/$file"; else install -D -m 644 "$top/share/$file" "$data/$file"; fi
done
if (($# == 0)); then
    # A desktop entry escapes a quoted argument twice.
    program=$(sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g' <<<"$top/bin/lloydscope")
    { grep -v '^Exec=' "$top/share/$entry" && echo "Exec=\"$program\" %f"; } >"$data/$entry"
fi
if command -v update-mime-database >/dev/null && [[ -d $data/mime ]]; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database -q "$data/applications" || true; fi
