find_package(Eigen3 REQUIRED NO_MODULE)
find_package(hwy 1.0 REQUIRED)
find_package(TBB REQUIRED)

lloyd_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(lloyd_compute STATIC ${sources})
# include/ is the public API. The app and the tests also reach the private headers, as "compute/...".
target_include_directories(lloyd_compute PUBLIC include ${PROJECT_SOURCE_DIR})
target_link_libraries(lloyd_compute PRIVATE Eigen3::Eigen hwy::hwy TBB::tbb)
# Lets llrint and sqrt be single instructions.
target_compile_options(lloyd_compute PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-fno-math-errno>")
# The SSE targets have no fused multiply-add and so gain nothing; SVE's vectors cannot be put in arrays.
target_compile_definitions(lloyd_compute PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
lloyd_precompile(lloyd_compute)

if(LLOYD_WITH_CUDA)
  add_subdirectory(cuda)
endif()

# The engine as other programs get it: the public API alone, with the CUDA runtime inside, so they need no toolkit.
add_library(lloyd SHARED $<TARGET_OBJECTS:lloyd_compute>)
add_library(Lloyd::compute ALIAS lloyd)
file(GLOB public_headers CONFIGURE_DEPENDS include/lloyd/*.h)
target_sources(lloyd INTERFACE FILE_SET HEADERS BASE_DIRS include FILES ${public_headers})
target_compile_features(lloyd INTERFACE cxx_std_20)
target_link_libraries(lloyd PRIVATE lloyd_compute)
target_link_options(lloyd PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(lloyd PROPERTIES
  EXPORT_NAME compute
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
  LINKER_LANGUAGE CXX
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  VERSION ${PROJECT_VERSION}
)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Lloyd)
install(TARGETS lloyd EXPORT Lloyd FILE_SET HEADERS)
install(EXPORT Lloyd NAMESPACE Lloyd:: FILE LloydConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(LloydConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/LloydConfigVersion.cmake DESTINATION ${package_folder})
