# wheel.sh has scikit-build-core build this in the place of the project, so that the engine is not compiled again. It
# installs the Python package of the finished build in LLOYD_BUILD.
cmake_minimum_required(VERSION 3.25)
project(LloydscopeWheel LANGUAGES NONE)

add_custom_target(lloyd_python)
install(SCRIPT ${LLOYD_BUILD}/app/python/cmake_install.cmake COMPONENT python)
