# Enables CUDA where it is wanted and nvcc is recent enough, and then sets LLOYD_WITH_CUDA.
set(LLOYD_CARDS all CACHE STRING "Whose GPU code to build: all, none, or a list of compute capabilities such as 8.9")

include(${CMAKE_CURRENT_LIST_DIR}/cuda_architectures.cmake)

set(nvcc_banner "")
if(LLOYD_CUDA AND NOT LLOYD_CARDS STREQUAL none)
  include(CheckLanguage)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER)
    execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --version OUTPUT_VARIABLE nvcc_banner)
  endif()
endif()

if(nvcc_banner MATCHES "release ([0-9.]+)" AND CMAKE_MATCH_1 VERSION_GREATER_EQUAL 12.1)
  # The list is not cached, so that it follows the compiler and LLOYD_CARDS.
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    lloyd_cuda_architectures(CMAKE_CUDA_ARCHITECTURES ${CMAKE_MATCH_1} ${LLOYD_CARDS})
  endif()
  enable_language(CUDA)
  # CMake 3.25 does not know that nvcc has C++20.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
  set(LLOYD_WITH_CUDA ON)
elseif(LLOYD_CARDS STREQUAL none)
  message(NOTICE "Lloydscope: there is no NVIDIA card to build for, so this build has the CPU backend alone.")
else()
  message(NOTICE "Lloydscope: no nvcc 12.1 or later, or LLOYD_CUDA is off, so this build has the CPU backend alone.")
endif()
