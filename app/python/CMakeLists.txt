# The Python package: the module `_engine`, and lloydscope/ around it. It uses no Qt.
if(SKBUILD)
  set(needed REQUIRED)
endif()
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 2.10 CONFIG QUIET ${needed})
if(pybind11_FOUND AND NOT SKBUILD)
  # The Python that was installed beside pybind11 is one that it supports, which the first on the path may not be.
  cmake_path(GET pybind11_INCLUDE_DIR PARENT_PATH Python_ROOT_DIR)
endif()
find_package(Python 3.11 QUIET ${needed} COMPONENTS Interpreter Development.Module)
if(NOT pybind11_FOUND OR NOT Python_FOUND)
  message(NOTICE "Lloydscope: pybind11 or Python's headers are missing, so this build has no Python package.")
  return()
endif()
set(LLOYD_PYTHON ${Python_EXECUTABLE} CACHE INTERNAL "The Python that the package is built for")
set(CMAKE_AUTOMOC OFF)
set(CMAKE_AUTORCC OFF)

# The app's quantizer once more, with qt_stand_ins/ in the place of Qt.
set(stand_ins ${CMAKE_CURRENT_BINARY_DIR}/qt_stand_ins)
foreach(header IN ITEMS QByteArray QImage QIODevice QRect QRgb QSize QStringList)
  file(CONFIGURE OUTPUT ${stand_ins}/${header} CONTENT "#include \"app/python/qt_stand_ins/values.h\"\n")
endforeach()
file(GLOB quantizer CONFIGURE_DEPENDS ../quantize/*.cpp)
list(FILTER quantizer EXCLUDE REGEX "/(batch|export|image_files|image_quantizer|size_search)\\.cpp$") # They write files.
set(colors alpha_snap color_coding color_converter tone_mapper wide_gamut)
list(TRANSFORM colors REPLACE ".+" "../formats/images/\\0.cpp")
add_library(lloyd_quantizer STATIC quantize_samples.cpp ${quantizer} ${colors}
  ../images/animation.cpp ../images/frames.cpp ../images/gamut.cpp)
find_library(LCMS_LIBRARY lcms2 REQUIRED)
target_include_directories(lloyd_quantizer PUBLIC ${stand_ins})
target_link_libraries(lloyd_quantizer PUBLIC lloyd_compute PRIVATE ${LCMS_LIBRARY})
lloyd_precompile(lloyd_quantizer <sstream>)

Python_add_library(lloyd_python MODULE WITH_SOABI
  arrays.cpp call.cpp clustering.cpp dlpack_array.cpp images.cpp module.cpp neighbors.cpp)
target_link_libraries(lloyd_python PRIVATE lloyd_quantizer pybind11::headers)
target_compile_definitions(lloyd_python PRIVATE LLOYD_VERSION="${PROJECT_VERSION}")
target_link_options(lloyd_python PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
lloyd_precompile(lloyd_python <pybind11/stl.h>)
lloyd_optimize(lloyd_python 1)

# With PYTHONPATH=BUILD/python, the package can be imported from the build.
set(package ${PROJECT_BINARY_DIR}/python/lloydscope)
set_target_properties(lloyd_python PROPERTIES
  OUTPUT_NAME _engine
  LIBRARY_OUTPUT_DIRECTORY ${package}
  CXX_VISIBILITY_PRESET hidden
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
)
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS lloydscope/*.*)
foreach(module IN LISTS modules)
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()

# A wheel gets these beside lloydscope/. The other packages leave them out.
set(in_wheel COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS lloyd_python LIBRARY DESTINATION lloydscope ${in_wheel})
include(${PROJECT_SOURCE_DIR}/cmake/packaging/licenses.cmake)
set(license_place DESTINATION lloydscope/licenses ${in_wheel})
install(FILES NOTICES.md ${license_place})
install_engine_licenses()
install_license(lcms2 /usr/share/doc/liblcms2-dev/copyright)
install_license(pybind11 /usr/share/doc/pybind11-dev/copyright ${pybind11_INCLUDE_DIR}/../../pybind11-*/licenses/LICENSE)
