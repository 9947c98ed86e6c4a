# What the command line and the window share.
lloyd_find_sources(sources bench compare distances images io portrait quantize report runs scenes sheet streams subjects tables
  trace)
# A report is plotted with these, which need no worker thread.
set(plotting axis_ticks camera color_plan default_axes markers plot_space ticks)
list(TRANSFORM plotting REPLACE ".+" "render/\\0.cpp")
add_library(lloyd_app STATIC ${sources} ${plotting})
target_link_libraries(lloyd_app PUBLIC lloyd_compute Qt6::Core Qt6::Gui)
target_compile_definitions(lloyd_app PUBLIC LLOYD_VERSION="${PROJECT_VERSION}")
set_target_properties(lloyd_app PROPERTIES AUTOMOC OFF)
lloyd_precompile_qt(lloyd_app <QImage>)

find_package(ICU REQUIRED COMPONENTS i18n uc GLOBAL)
# Debian ships OpenCVConfig.cmake only with the whole of OpenCV, and its core is all that is needed.
find_path(OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv5 opencv4 REQUIRED)
find_library(OPENCV_CORE_LIBRARY opencv_core REQUIRED)
target_include_directories(lloyd_app SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
target_link_libraries(lloyd_app PRIVATE ICU::i18n ICU::uc ${OPENCV_CORE_LIBRARY})

# The samples are here and not in the window, since the command line replays scenes that name them. So is the
# style sheet of reports.
set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB lessons CONFIGURE_DEPENDS ${resources}/lessons/*.lloyd ${resources}/samples/lesson-*.csv)
add_library(lloyd_samples STATIC)
target_link_libraries(lloyd_samples PRIVATE Qt6::Core)
qt_add_resources(lloyd_samples samples PREFIX / BASE ${resources} FILES ${lessons} ${resources}/samples/coffee.png
  ${resources}/samples/penguins.csv ${resources}/report.css
)
target_link_libraries(lloyd_app PUBLIC lloyd_samples)

add_subdirectory(formats)
add_subdirectory(cli)

# What only a window needs.
lloyd_find_sources(sources document explore export jobs playback render rows)
list(REMOVE_ITEM sources ${plotting})
add_library(lloyd_document STATIC ${sources})
target_link_libraries(lloyd_document PUBLIC lloyd_app)
qt_add_resources(lloyd_document page PREFIX /page BASE ${resources}/page FILES ${resources}/page/page.html
  ${resources}/page/painter.js ${resources}/page/player.css ${resources}/page/player.js
)
lloyd_precompile_qt(lloyd_document <QImage> <QTimer> <QVariantAnimation>)
