#!/usr/bin/env bash
# fetch_arrow.sh FOLDER puts Apache Arrow's C++ headers and libraries under FOLDER, once, and prints where they are.
# Debian has no Arrow, so they come from pyarrow, the package of Arrow's own makers. No Python is needed to use them.
set -euo pipefail

version=27.0.0
folder=$1/$version

if [[ ! -d $folder ]]; then
    echo "Getting Apache Arrow $version, for Parquet files, into $folder" >&2
    mkdir -p "$1"
    scratch=$(mktemp -d -p "$1")
    trap 'rm -rf "$scratch"' EXIT
    python3 -m venv "$scratch/venv"
    "$scratch/venv/bin/pip" install --quiet --disable-pip-version-check --only-binary :all: --no-deps --no-compile \
        --retries 1 --target "$scratch/wheel" "pyarrow==$version" >&2
    mkdir -p "$scratch/arrow/lib"
    mv "$scratch"/wheel/pyarrow/lib{arrow,parquet}.so.* "$scratch/arrow/lib"
    mv "$scratch/wheel/pyarrow/include" "$scratch"/wheel/pyarrow-*.dist-info/licenses "$scratch/arrow"
    mv "$scratch/arrow" "$folder"
fi
echo "$folder"
