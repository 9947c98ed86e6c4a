# Debian ships OpenCVConfig.cmake only with the whole of OpenCV, and its core is all that is needed.
find_path(OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv5 opencv4 REQUIRED)
find_library(OPENCV_CORE_LIBRARY opencv_core REQUIRED)

target_sources(lloyd_app PRIVATE backend_entry.cpp contest_rows.cpp opencv_entry.cpp)
target_include_directories(lloyd_app SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
target_link_libraries(lloyd_app PRIVATE ${OPENCV_CORE_LIBRARY})
