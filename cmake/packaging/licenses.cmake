# These install the licences of others' work. The caller's `license_place` holds the arguments of install() that say where.

# install_license(NAME PATTERN...) installs the first file that matches, if any does.
function(install_license name)
  foreach(pattern IN LISTS ARGN)
    file(GLOB found ${pattern})
    if(found)
      list(GET found 0 path)
      file(REAL_PATH ${path} path)
      install(FILES ${path} RENAME ${name}.txt ${license_place})
      return()
    endif()
  endforeach()
endfunction()

# install_engine_licenses() installs those of all that is in compute/.
function(install_engine_licenses)
  install_license(Apache-2.0 /usr/share/common-licenses/Apache-2.0)
  install_license(eigen /usr/share/doc/libeigen3-dev/copyright)
  install_license(highway /usr/share/doc/libhwy-dev/copyright)
  install_license(onetbb /usr/share/doc/libtbb-dev/copyright)
  if(LLOYD_WITH_CUDA)
    # NVIDIA's installer has one file for the whole toolkit, and each of its wheels has its own. Those of
    # conda-forge's packages are all the toolkit's.
    set(toolkit ${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT})
    foreach(part IN ITEMS cuda_runtime cuda_cccl nvtx)
      set(wheel nvidia_${part}-*.dist-info/licenses/*)
      install_license(${part} ${toolkit}/dist-info/${wheel} ${toolkit}/../../${wheel} ${toolkit}/EULA.txt ${toolkit}/LICENSE
        ${toolkit}/../../licenses/cuda-cudart-static-*/*)
    endforeach()
  endif()
endfunction()
