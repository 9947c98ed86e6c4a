#!/usr/bin/env bash
# archive.sh BUILD OUT makes, in the folder OUT, an archive of that build with all it loads but the C and C++ runtimes
# and Wayland's libraries.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
build=$1
version=$("$build/bin/lloydscope-cli" --version)
name=lloydscope-${version#* }-linux-$(uname -m)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
top=$scratch/$name
libraries=$top/lib/lloydscope
doc=$top/share/doc/lloydscope
carried=()

# carry FILE TO copies one of the system's files, and remembers it for the notices.
carry() {
    install -D -m 644 "$1" "$2"
    carried+=("$(readlink -f "$1")")
}

carry_plugins() {
    local folder plugin
    folder=$(qtpaths6 --query QT_INSTALL_PLUGINS)
    # Qt draws a title bar, which GNOME leaves to each program, only if it has the plugin for EGL too.
    for plugin in platforms/libq{xcb,wayland-generic,offscreen} iconengines/libqsvgicon \
        imageformats/libq{gif,jpeg,svg,tiff,webp} platforminputcontexts/lib{compose,ibus}platforminputcontextplugin \
        wayland-shell-integration/libxdg-shell wayland-decoration-client/libbradient \
        wayland-graphics-integration-client/libqt-plugin-wayland-egl; do
        carry "$folder/$plugin.so" "$libraries/plugins/$plugin.so"
    done
    printf '[Paths]\nPlugins = ../lib/lloydscope/plugins\n' | tee "$top/bin/qt.conf" >"$top/libexec/qt.conf"
}

# The programs open these at run time, so ldd does not list them. libheif stays out, since it links x265.
carry_decoders() {
    local codec library
    for codec in libavif libjxl; do
        library=$(pkg-config --variable=libdir "$codec")/$codec.so
        carry "$library" "$libraries/$(patchelf --print-soname "$library")"
    done
}

carry_libraries() {
    local system needed library
    system=/usr/lib/$(gcc -print-multiarch)
    # OpenCV's core links BLAS, which k-means does not call, so the small reference one is taken where there is a choice.
    # Every Wayland desktop has Wayland's libraries, and its graphics driver may need a later version than ours.
    needed=$(LD_LIBRARY_PATH=$system/blas:$system/lapack ldd "${loaders[@]}" | awk '$2 == "=>" { print $3 }' | sort -u |
        grep -Ev '/lib(c|m|mvec|dl|rt|pthread|resolv|gcc_s|stdc\+\+|jbig|wayland-[a-z]+)\.so')
    for library in $needed; do
        carry "$library" "$libraries/${library##*/}"
    done
    c++ -shared -fPIC -s -o "$libraries/libnojbig.so" "$here/no_jbig.cpp"
    patchelf --replace-needed libjbig.so.0 libnojbig.so "$libraries"/libtiff.so.*
    for library in "${loaders[@]}" "$libraries"/*.so*; do
        patchelf --set-rpath "\$ORIGIN/$(realpath --relative-to="${library%/*}" "$libraries")" "$library"
    done
}

write_notices() {
    local file owner package
    cat <<'END'

## In this archive

Apart from `parquet/` and `libnojbig.so`, `lib/lloydscope/` and `share/fonts/` hold files from the Debian packages
listed last, changed only in where they look for each other. Each package's own notice is what counts, and the licences
that it refers to are in `licenses/common/`.

| part | terms | whoever passes the archive on must |
|---|---|---|
| Qt | LGPL 3 | Keep the notices, make the source of these versions available to those who get it, and let them replace the libraries. |
| Nettle | The GPL or, as taken here, LGPL 3 | Do the same. |
| GLib, Graphite2, libacl, libgcrypt, libgpg-error, libquadmath, libsystemd | LGPL 2.1 | Do the same. |
| orcus, and tmpfileplus within libxlsxwriter | MPL 2.0 | Keep the notices, and make the source of these versions available. |
| libgfortran, libgomp | GPL 3 with the GCC Runtime Library Exception, by which a program that uses them need not be under the GPL | Keep the notices, and make the source of these versions available. |
| D-Bus, FreeType, libcap, Zstandard | The GPL or, as taken here, the Academic Free, FreeType or BSD licence | Keep the notices. |
| libaom, rav1e, SVT-AV1, which libavif links | BSD, with the Alliance for Open Media's patent licence | Keep the notices, which include that licence. |
| OpenCV, the fonts and the rest | Apache 2.0, BSD, MIT and the like | Keep the notices. |

`apt-get source SOURCE=VERSION` gets a package's source, for as long as Debian has that version. Parts of this software
are the work of the FreeType Project and of the Independent JPEG Group.

Debian's libtiff links libjbig, which is under the GPL with no exception. It is not in the archive. `libnojbig.so` is a
part of Lloydscope that takes its place, and refuses to decode. Nor is libheif in it, which links x265, also under the
GPL. The programs load the system's libheif when they read a HEIC.

| package | source | version | notice |
|---|---|---|---|
END
    for file in "${carried[@]}"; do
        # Debian 12 lists some of /usr/lib as /lib.
        owner=$(dpkg-query -S "$file" 2>/dev/null || dpkg-query -S "${file#/usr}") || exit
        echo "${owner%%: *}"
    done | sort -u | while read -r package; do
        cp "/usr/share/doc/${package%:*}/copyright" "$doc/licenses/${package%:*}.txt"
        dpkg-query -W -f '| ${Package} | ${source:Package} | ${source:Version} | licenses/${Package}.txt |\n' "$package"
    done
    cp -rL /usr/share/common-licenses "$doc/licenses/common"
}

cmake --install "$build" --prefix "$top" --component Unspecified --strip >/dev/null
install -D "$top/bin/lloydscope" "$top/libexec/lloydscope"
install "$here/launcher.sh" "$top/bin/lloydscope"
install "$here/add_to_desktop.sh" "$top/add-to-desktop"
for font in DejaVuSans DejaVuSans-Bold DejaVuSansMono; do
    carry "/usr/share/fonts/truetype/dejavu/$font.ttf" "$top/share/fonts/$font.ttf"
done
install -m 644 "$here/fonts.conf" "$top/share/fonts"
carry_plugins
carry_decoders
loaders=("$top/libexec/lloydscope" "$top/bin/lloydscope-cli" "$top"/lib*/liblloyd.so.*.*.* "$libraries"/plugins/*/*.so
    "$libraries"/lib{avif,jxl}.so.*)
carry_libraries
write_notices >>"$doc/NOTICES.md"
tar -C "$scratch" --owner=0 --group=0 --sort=name -c "$name" | xz -T0 -2 >"$scratch/$name.tar.xz"
mv "$scratch/$name.tar.xz" "$2"
