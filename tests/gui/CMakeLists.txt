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
