#!/usr/bin/env bash
# fetch_nvcc.sh FOLDER puts a CUDA compiler that suits the NVIDIA driver under FOLDER, once, and prints nvcc's path.
set -euo pipefail

fail() {
    echo "$*" >&2
    exit 1
}

pip_install() {
    python3 -m venv "$folder/venv" &&
        "$folder/venv/bin/pip" install --quiet --disable-pip-version-check --only-binary :all: "$@"
}

# NVIDIA's wheels lack the names by which nvcc and CMake look for the libraries.
fetch_wheels() {
    pip_install --target "$folder" "cuda-toolkit[cccl,crt,cudart,nvcc,nvtx,nvvm]==$version.*" &&
        ln -s lib "$toolkit/lib64" && ln -s libcudart.so.13 "$toolkit/lib/libcudart.so"
}

# The wheels of CUDA 12 have no nvcc, but conda-forge's packages do.
fetch_conda_packages() {
    pip_install 'py-rattler==0.30.*' && "$folder/venv/bin/python" "$(dirname "$0")/conda_install.py" "$folder" \
        "cuda-version=$version" cuda-nvcc-impl cuda-cudart-static cuda-nvtx-dev
}

driver=$(nvidia-smi --query-gpu=driver_version --format=csv,noheader | sed -n '1s/\..*//p')
[[ $driver =~ ^[0-9]+$ ]] || fail "nvidia-smi does not tell the driver's version."
# Machine code runs on any driver of its major version. Both versions make it for every GeForce up to the RTX 50 series,
# which came with driver 570 and CUDA 12.8.
if ((driver >= 580)); then
    version=13.0 folder=$1/13.0 toolkit=$1/13.0/nvidia/cu13 fetch=fetch_wheels
elif ((driver >= 530)); then
    version=12.8 folder=$1/12.8 toolkit=$1/12.8 fetch=fetch_conda_packages
else
    fail "The NVIDIA driver is version $driver, and the GPU backend needs 530 or later."
fi

if [[ ! -e $folder/complete ]]; then
    echo "There is an NVIDIA driver but no nvcc. Getting CUDA $version, under NVIDIA's licence, into $folder" >&2
    rm -rf "$folder"
    "$fetch" >&2 || fail "Could not get CUDA $version. Try again, or install NVIDIA's CUDA Toolkit $version yourself."
    rm -rf "$folder/venv"
    touch "$folder/complete"
fi
echo "$toolkit/bin/nvcc"
