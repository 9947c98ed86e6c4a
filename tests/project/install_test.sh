#!/usr/bin/env bash
# install_test.sh BUILD installs that build into a scratch folder, moves it, and uses it as a stranger would.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
cmake=${CMAKE:-cmake}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR
prefix=$scratch/prefix

# DESTDIR and a component keep the record of a real installation, install_manifest.txt, as it is.
DESTDIR=$scratch "$cmake" --install "$1" --prefix /first --component Unspecified >/dev/null
mv "$scratch/first" "$prefix"
cd "$scratch"
"$here/main_job.sh" "$prefix/bin"

diff <(cd "$prefix/include" && find . -type f | sort) <(cd "$here/../../compute/include" && find . -type f | sort)
"$cmake" -S "$here/../../docs/examples/fit" -B example -DCMAKE_PREFIX_PATH="$prefix"
"$cmake" --build example
example/fit | sed -E 's/cuda|cpu/chosen/' | diff - <(
    echo "inertia 24 on the chosen backend"
    echo "(12, 9) joins the cluster at (11, 11)"
    echo "its nearest row is 4"
)
[[ $(example/fit 0 2>&1 || true) == "Lloyd says: "* ]]

# Every function of the public headers is exported.
exported=$(nm -DC --defined-only "$(find "$prefix" -name liblloyd.so)")
sed -nE 's/^[a-zA-Z][^ ]* ([a-zA-Z]+)\(.*/\1/p' "$prefix"/include/lloyd/*.h | while read -r name; do
    grep -q " lloyd::$name(" <<<"$exported"
done

desktop-file-validate "$prefix/share/applications/lloydscope.desktop"
# Later versions of the validator ask for a home page, which the project does not have.
validate=(appstreamcli validate --no-net "$prefix"/share/metainfo/*.xml)
"${validate[@]}" || "${validate[@]}" --override url-homepage-missing=info
export XDG_DATA_HOME=$prefix/share
update-mime-database "$prefix/share/mime"
grep -qF 'application/x-lloydscope-scene:*.lloyd' "$prefix/share/mime/globs2"
update-desktop-database "$prefix/share/applications"
grep -qFx 'application/x-lloydscope-scene=lloydscope.desktop;' "$prefix/share/applications/mimeinfo.cache"
