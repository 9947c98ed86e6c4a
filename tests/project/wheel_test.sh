#!/usr/bin/env bash
# wheel_test.sh WHEEL PYTHON BIN installs the wheel in a new environment of that Python, and uses it there. BIN has the
# programs that its results are compared with.
set -euo pipefail
tests=$(dirname "$(readlink -f "$0")")/../python
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR
unset PYTHONPATH
cd "$scratch"

"$2" -m venv venv
pip=(venv/bin/pip install --quiet --disable-pip-version-check --no-compile)
"${pip[@]}" "$1"
venv/bin/python -c 'import lloydscope; lloydscope.KMeans(2).fit([[0], [1], [5]]); lloydscope.quantize([[0, 9, 255]], 2)'

package=$(echo "$scratch"/venv/lib/python*/site-packages/lloydscope)
outside=$(ldd "$package"/_engine.*.so | grep -F '=>' | grep -vF "$scratch/" |
    grep -Ev '/lib(c|m|mvec|dl|rt|pthread|gcc_s|stdc\+\+)\.so' || true)
[[ -z $outside ]] || { echo "The wheel lacks: $outside" >&2 && exit 1; }
# A library that is new here needs its notice, in app/python/.
[[ $(cd "$package.libs" && echo lib* | sed -E 's/-[^ ]*//g') == 'libhwy liblcms2 libtbb' ]]
for notice in NOTICES.md {Apache-2.0,eigen,highway,lcms2,onetbb,pybind11}.txt; do
    [[ -s $package/licenses/$notice ]]
done

"${pip[@]}" -r "$tests/requirements.txt"
PATH=$3:$PATH venv/bin/python -B -m pytest -q -o cache_dir="$scratch/cache" "$tests"/{manual,same_bits}_test.py
echo "The wheel works."
