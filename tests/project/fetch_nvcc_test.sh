#!/usr/bin/env bash
# Which CUDA fetch_nvcc.sh gets for which driver. The driver and the package managers are stand-ins.
set -euo pipefail
script=$(dirname "$(readlink -f "$0")")/../../cmake/packaging/fetch_nvcc.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir bin
for tool in bash dirname ln mkdir rm sed touch; do ln -s "$(command -v "$tool")" bin; done

stand_in() {
    cat <(echo '#!/bin/sh') - >"bin/$1"
    chmod +x "bin/$1"
}

# expect DRIVER PATTERN matches all that the script prints, and then its exit status.
expect() {
    local output status=0
    output=$(DRIVER=$1 PATH=$scratch/bin "$script" cuda 2>&1) || status=$?
    # shellcheck disable=SC2053 # It is a pattern.
    [[ "$output $status" == $2 ]] || { echo "Driver $1 gave \"$output $status\", not \"$2\"." && exit 1; }
}

stand_in nvidia-smi <<'END'
printf '%s\n' "$DRIVER" "$DRIVER"
END
expect 470.256.02 '*needs 530 or later. 1'
expect 'No devices were found' '*does not tell* 1'

stand_in python3 <<'END'
mkdir -p "$3/bin" && ln -s "$PWD/bin/pip" "$PWD/bin/python" "$3/bin"
END
stand_in pip <<<'exit 1'
expect 535.247.01 '*Could not get CUDA 12.8. Try again* 1'
expect 580.65.06 '*Could not get CUDA 13.0. Try again* 1'

stand_in pip <<'END'
case $* in *--target*) mkdir -p cuda/13.0/nvidia/cu13/lib ;; esac && echo "$@"
END
stand_in python <<'END'
test -f "$1" && echo "$@"
END
expect 575.57.08 '*py-rattler*cuda-version=12.8*cuda/12.8/bin/nvcc 0'
expect 575.57.08 'cuda/12.8/bin/nvcc 0'
expect 580.65.06 '*nvcc*==13.0.*cuda/13.0/nvidia/cu13/bin/nvcc 0'
