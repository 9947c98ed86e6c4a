#!/usr/bin/env bash
# wheel.sh BUILD VENV OUT makes, in the folder OUT, a wheel of that build's Python package with the libraries it loads.
# VENV is of the build's Python, and has scikit-build-core, auditwheel and patchelf.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PATH=$2/bin:$PATH

pip wheel --quiet --disable-pip-version-check --no-build-isolation --no-deps --wheel-dir "$scratch" "$here/../.." \
    --config-settings cmake.source-dir=cmake/packaging/wheel --config-settings cmake.define.LLOYD_BUILD="$1"
auditwheel repair --wheel-dir "$3" "$scratch"/*.whl 2>"$scratch/log" || { cat "$scratch/log" >&2 && exit 1; }
