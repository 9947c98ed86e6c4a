#!/usr/bin/env bash
# fetch_nvcc.sh FOLDER puts a CUDA compiler that suits the NVIDIA driver under FOLDER, once, and prints nvcc's path.
set -euo pipefail

fail() {
    echo "$*" >&2
    exit 1
}

# NVIDIA's wheels lack the names by which nvcc and CMake look for the libraries.
fetch_wheels() {
    python3 -m venv "$folder/venv" &&
        "$folder/venv/bin/pip" install --quiet --disable-pip-version-check --only-binary :all: --target "$folder" \
            "cuda-toolkit[cccl,crt,cudart,nvcc,nvtx,nvvm]==$version.*" &&
        ln -s lib "$toolkit/lib64" && ln -s libcudart.so.13 "$toolkit/lib/libcudart.so"
}

# The wheels of CUDA 12 have no nvcc, but conda-forge's packages do.
fetch_conda_packages() {
    "$conda" create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge \
        "cuda-version=$version" cuda-nvcc-impl cuda-cudart-static cuda-nvtx-dev
}

driver=$(nvidia-smi --query-gpu=driver_version --format=csv,noheader | sed -n '1s/\..*//p')
[[ $driver =~ ^[0-9]+$ ]] || fail "nvidia-smi does not tell the driver's version."
# Machine code runs on any driver of its major version, but PTX, which the newest cards need, only on a driver as new as
# its compiler. Those cards came with driver 570 and CUDA 12.8.
if ((driver >= 580)); then
    version=13.0 folder=$1/13.0 toolkit=$1/13.0/nvidia/cu13 fetch=fetch_wheels
elif ((driver >= 530)); then
    version=12.8 folder=$1/12.8 toolkit=$1/12.8 fetch=fetch_conda_packages
else
    fail "The NVIDIA driver is version $driver, and the GPU backend needs 530 or later."
fi

if [[ ! -e $folder/complete ]]; then
    if [[ $fetch == fetch_conda_packages ]]; then
        conda=$(command -v micromamba || command -v mamba || command -v conda) ||
            fail "NVIDIA driver $driver needs CUDA 12, whose nvcc pip cannot get." \
                "To use the GPU, install micromamba or conda, or the CUDA 12 toolkit, or driver 580 or later."
    fi
    echo "There is an NVIDIA driver but no nvcc. Getting CUDA $version, under NVIDIA's licence, into $folder" >&2
    rm -rf "$folder"
    "$fetch" >&2 || fail "Could not get CUDA $version."
    touch "$folder/complete"
fi
echo "$toolkit/bin/nvcc"
