add_library(lloyd_window_driver STATIC window_driver.cpp)
target_link_libraries(lloyd_window_driver PUBLIC lloyd_gui Qt6::Test)

lloyd_add_tests(gui_tests
  main.cpp
  access_test.cpp
  blobs_window_test.cpp
  device_fault_test.cpp
  distances_window_test.cpp
  drawing_test.cpp
  explore_test.cpp
  hands_on_test.cpp
  history_test.cpp
  image_window_test.cpp
  palette_window_test.cpp
  scenes_window_test.cpp
  streams_window_test.cpp
  table_leaving_test.cpp
  table_opening_test.cpp
  table_views_test.cpp
  view_export_test.cpp
  worker_test.cpp
)
target_link_libraries(gui_tests PRIVATE lloyd_window_driver Qt6::Svg)
add_dependencies(gui_tests lloydscope-cli)
