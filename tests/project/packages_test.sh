#!/usr/bin/env bash
# packages_test.sh FOLDER unpacks the .deb and the archive in that folder, and does the main job with each.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR

dpkg-deb --extract "$1"/*.deb "$scratch/deb"
[[ $(dpkg-deb --field "$1"/*.deb Depends) == *libopencv-core*libqt6widgets6* ]]
[[ $(dpkg-deb --field "$1"/*.deb Depends) == *qt6-wayland* ]]
"$here/main_job.sh" "$scratch/deb/usr/bin" >/dev/null

top="$scratch/moved elsewhere"
mkdir "$top"
tar -C "$top" --strip-components=1 -xf "$1"/*.tar.xz
"$here/main_job.sh" "$top/bin" >/dev/null
"$here/on_wayland.sh" "$top/bin/lloydscope"
for image in grid.avif lossy.jxl; do
    "$top/bin/lloydscope-cli" quantize "$here/../app/fixtures/codecs/$image" -k 4 -o "$scratch/$image.png" &>/dev/null
done
mapfile -t modules < <(find "$top" -name liblloyd_parquet.so)
# Wayland's libraries are the system's, and they load its libffi.
outside=$(ldd "$top/libexec/lloydscope" "$top/bin/lloydscope-cli" "$top"/lib*/liblloyd.so "$top"/lib/*/plugins/*/*.so \
    "$top"/lib/*/lib{avif,jxl}.so.* "${modules[@]}" | grep -F '=>' | grep -vF "$top/" |
    grep -Ev '/lib(c|m|mvec|dl|rt|pthread|resolv|gcc_s|stdc\+\+|wayland-[a-z]+|ffi)\.so' || true)
[[ -z $outside ]] || { echo "The archive lacks: $outside" >&2 && exit 1; }
[[ -z $(find "$top" -name 'libjbig*' -o -name 'libheif*' -o -name 'libx265*') ]]
grep -q '^| libqt6core6' "$top/share/doc/lloydscope/NOTICES.md"

export XDG_DATA_HOME=$scratch/data
"$top/add-to-desktop"
desktop-file-validate "$XDG_DATA_HOME/applications/lloydscope.desktop"
grep -qFx "Exec=\"$top/bin/lloydscope\" %f" "$XDG_DATA_HOME/applications/lloydscope.desktop"
"$top/add-to-desktop" --remove
[[ -z $(find "$XDG_DATA_HOME" -name '*lloydscope*') ]]
echo "Both packages work."
