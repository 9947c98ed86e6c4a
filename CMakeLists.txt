cmake_minimum_required(VERSION 3.25)
project(Lloydscope VERSION 0.2.0 DESCRIPTION "See k-means work on photos, tables and blobs" LANGUAGES CXX)

option(LLOYD_CUDA "Build the CUDA backend where nvcc is present" ON)
option(LLOYD_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)
option(LLOYD_FUZZ "Build the parsers' fuzzers, with Clang, and nothing else" OFF)
option(BUILD_TESTING "Build the tests and the window's benchmark" ON)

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

if(LLOYD_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
endif()
if(LLOYD_CUDA AND CMAKE_CUDA_COMPILER)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --version OUTPUT_VARIABLE nvcc_banner)
endif()
if(nvcc_banner MATCHES "release ([0-9.]+)" AND CMAKE_MATCH_1 VERSION_GREATER_EQUAL 12.1)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    # Machine code for each generation from Turing on (that for 8.6 also runs on 8.9), and PTX for all other cards. The
    # list is not cached, so that it follows the compiler.
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 86-real 90)
    if(CMAKE_MATCH_1 VERSION_GREATER_EQUAL 12.8)
      list(APPEND CMAKE_CUDA_ARCHITECTURES 120-real)
    endif()
  endif()
  enable_language(CUDA)
  # CMake 3.25 does not know that nvcc has C++20.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
  set(LLOYD_WITH_CUDA ON)
else()
  message(NOTICE "Lloydscope: no nvcc 12.1 or later, or LLOYD_CUDA is off, so this build has the CPU backend alone.")
endif()

# Both backends must round alike, so no compiler may fuse a multiply and an add that the source keeps apart.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-ffp-contract=off>")

include(cmake/sources.cmake)

if(LLOYD_FUZZ)
  add_subdirectory(tests/fuzz)
  return()
endif()

add_subdirectory(compute)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Svg)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTORCC ON)
# Qt's `emit` macro breaks oneTBB's headers.
add_compile_definitions(QT_NO_KEYWORDS QT_DISABLE_DEPRECATED_BEFORE=0x060400)

include(cmake/precompiled_headers.cmake)

add_subdirectory(app)
add_subdirectory(gui)
add_subdirectory(cmake/packaging)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
