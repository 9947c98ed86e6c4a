#!/usr/bin/env bash
# compute/ configures where Qt and the libraries of the file formats cannot be found: by itself, and inside another
# project. project.layers checks that it includes none of them, and project.install that its library works.
set -euo pipefail
root=$(dirname "$(readlink -f "$0")")/../..
cmake=${CMAKE:-cmake}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"
options=(--no-warn-unused-cli -DLLOYD_CUDA=OFF -DCMAKE_DISABLE_FIND_PACKAGE_{Qt6,ICU,PkgConfig,GIF,JPEG,PNG,TIFF,ZLIB}"=ON")

"$cmake" -S "$root" -B alone -DLLOYD_ENGINE_ONLY=ON "${options[@]}"
grep -qF compute/fit.cpp alone/compile_commands.json
for installed in liblloyd.so include/lloyd/kmeans.h LloydConfig.cmake LloydConfigVersion.cmake; do
    grep -qF "$installed" alone/compute/cmake_install.cmake
done

cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(Parent LANGUAGES CXX)
add_subdirectory("$root" lloyd)
add_executable(fit "$root/docs/examples/fit/main.cpp")
target_link_libraries(fit PRIVATE Lloyd::compute)
END
"$cmake" -S . -B parent "${options[@]}"
