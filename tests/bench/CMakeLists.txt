add_executable(lloydscope-window-bench frame_rates.cpp previews.cpp start_up.cpp window_bench.cpp)
target_link_libraries(lloydscope-window-bench PRIVATE lloyd_window_driver)

add_executable(lloydscope-table-bench table_bench.cpp)
target_link_libraries(lloydscope-table-bench PRIVATE lloyd_app)

add_executable(lloydscope-cancel-bench cancel_bench.cpp)
target_link_libraries(lloydscope-cancel-bench PRIVATE lloyd_window_driver)
add_dependencies(lloydscope-cancel-bench lloydscope-cli)
