cmake_minimum_required(VERSION 3.25)
project(Lloydscope VERSION 0.2.0 DESCRIPTION "See clustering work on tables, photos and blobs" LANGUAGES CXX)

option(LLOYD_CUDA "Build the CUDA backend where nvcc is present" ON)
include(CMakeDependentOption)
cmake_dependent_option(LLOYD_ENGINE_ONLY "Build compute/ alone, which needs no Qt" OFF PROJECT_IS_TOP_LEVEL ON)
option(LLOYD_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)
option(LLOYD_FUZZ "Build the parsers' fuzzers, with Clang, in place of the window and the tests" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${LLOYD_WARNINGS_AS_ERRORS})
# Installed programs still find libraries that lie outside the system's folders, such as a conda environment's.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

find_program(CCACHE ccache)
if(CCACHE)
  # Without this setting ccache passes over every file that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
  set(CMAKE_CUDA_COMPILER_LAUNCHER ${CCACHE})
endif()

include(cmake/cuda.cmake)

# Both backends must round alike, so no compiler may fuse a multiply and an add that the source keeps apart.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-ffp-contract=off>")
if(LLOYD_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(cmake/sources.cmake)
include(cmake/compile_time.cmake)

add_subdirectory(compute)
if(LLOYD_ENGINE_ONLY)
  if(SKBUILD) # pip is building the package: see pyproject.toml.
    add_subdirectory(app/python)
  endif()
  return()
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Svg)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTORCC ON)
# moc reads no generated file, so a target's sources need not wait for the libraries that it links.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
# Qt's `emit` macro breaks oneTBB's headers.
add_compile_definitions(QT_NO_KEYWORDS QT_DISABLE_DEPRECATED_BEFORE=0x060400)

add_subdirectory(app)
if(LLOYD_FUZZ)
  add_subdirectory(tests/fuzz)
  return()
endif()
add_subdirectory(app/python)
add_subdirectory(gui)
add_subdirectory(cmake/packaging)

option(BUILD_TESTING "Build the tests and the benchmarks" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
