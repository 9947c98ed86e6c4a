# Which CUDA architectures are built for which cards.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/cuda_architectures.cmake)

function(expect nvcc_version cards expected)
  lloyd_cuda_architectures(found ${nvcc_version} ${cards})
  if(NOT found STREQUAL expected)
    message(SEND_ERROR "CUDA ${nvcc_version} builds ${found} for ${cards}, not ${expected}.")
  endif()
endfunction()

expect(13.0 all "75-real;80-real;86-real;90;120-real")
expect(12.4 all "75-real;80-real;86-real;90")
expect(13.0 6.1 75-real)
expect(13.0 8.0 80-real)
expect(13.0 "7.5;8.6;8.9" "75-real;86-real")
expect(13.0 "9.0;10.0;13.0" 90)
expect(12.8 12.0 120-real)
expect(12.4 12.0 90)
