add_library(lloyd_window_driver STATIC window_driver.cpp)
target_link_libraries(lloyd_window_driver PUBLIC lloyd_gui Qt6::Test)

lloyd_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER sources EXCLUDE REGEX "window_driver|cuda/trap")
lloyd_add_tests(gui_tests ${sources})
lloyd_precompile_qt(gui_tests <deque> <QComboBox> <QDirIterator> <QJsonDocument> <QMainWindow> <QMessageBox> <QPainter>
  <QProcess> <QPushButton> <QRegularExpression> <QTableView> <QTemporaryDir> <QTest> <QTimer> <QVariantAnimation>)
lloyd_optimize(gui_tests 0)
target_link_libraries(gui_tests PRIVATE lloyd_window_driver lloyd_cli Qt6::Svg ${OPENCV_CORE_LIBRARY})
target_include_directories(gui_tests SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
add_dependencies(gui_tests lloydscope lloydscope-cli)
target_link_libraries(gui_tests PRIVATE lloyd_format_files)
set_tests_properties(gui_tests.monkey PROPERTIES TIMEOUT 3600)

# The layout is checked on a screen of 1280 by 720, and on one with twice the pixels at 200%.
add_test(NAME gui_tests.layout_200 COMMAND gui_tests layout)
set(screens QT_QPA_PLATFORM=offscreen:configfile=${CMAKE_CURRENT_SOURCE_DIR}/shell/fixtures)
set_tests_properties(gui_tests.layout PROPERTIES ENVIRONMENT ${screens}/screen-720.json)
set_tests_properties(gui_tests.layout_200 PROPERTIES ENVIRONMENT "${screens}/screen-1440.json;QT_SCALE_FACTOR=2" TIMEOUT 900)

if(LLOYD_WITH_CUDA)
  set_tests_properties(gui_tests.gpu_fault PROPERTIES RUN_SERIAL ON) # It takes all of the device's memory.
  find_package(CUDAToolkit REQUIRED)
  add_library(lloyd_trap STATIC cuda/trap.cu)
  set_target_properties(lloyd_trap PROPERTIES AUTOMOC OFF)
  target_link_libraries(gui_tests PRIVATE lloyd_trap CUDA::cudart_static)
  foreach(call IN ITEMS DriverGetVersion GetDeviceCount GetDeviceProperties GetDeviceProperties_v2 SetDevice
                        FuncGetAttributes)
    target_link_options(gui_tests PRIVATE LINKER:--wrap=cuda${call})
  endforeach()
endif()

qt_add_resources(gui_tests fixtures PREFIX / BASE ../app FILES ../app/fixtures/version-2-lab.lloyd)
qt_add_resources(gui_tests animation PREFIX / BASE ../fuzz/corpus/animation
  FILES ../fuzz/corpus/animation/three_frames.gif)
qt_add_resources(gui_tests settings PREFIX / BASE shell FILES shell/fixtures/window-0.1.0.conf)
