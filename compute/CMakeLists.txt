find_package(hwy 1.0 REQUIRED)
find_package(TBB REQUIRED)

add_library(lloyd_compute STATIC
  core/buffer.cpp
  core/limits.cpp
  core/pacer.cpp
  core/parallel.cpp
  core/text.cpp
)
add_library(Lloyd::compute ALIAS lloyd_compute)
# include/ is the public API. The app and the tests also reach the private headers, as "compute/...".
target_include_directories(lloyd_compute PUBLIC include ${PROJECT_SOURCE_DIR})
target_link_libraries(lloyd_compute PRIVATE hwy::hwy TBB::tbb)
