# CMake 3.25's module fails without this library, which newer toolkits no longer have and the project does not use.
if(CMAKE_VERSION VERSION_LESS 3.26)
  add_library(CUDA::nvToolsExt INTERFACE IMPORTED)
endif()
find_package(CUDAToolkit REQUIRED)

target_compile_definitions(lloyd_compute PRIVATE LLOYD_WITH_CUDA)
target_link_libraries(lloyd_compute PRIVATE CUDA::cudart_static)
# -fmad=false is the device's -ffp-contract=off.
target_compile_options(lloyd_compute PRIVATE
  "$<$<COMPILE_LANGUAGE:CUDA>:-fmad=false;-Xcompiler=-Wall,-Wextra,-ffp-contract=off>")
