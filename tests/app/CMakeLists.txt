lloyd_add_tests(app_tests
  cli_results_test.cpp
  cli_usage_test.cpp
  comparison_test.cpp
  main.cpp
  output_file_test.cpp
  tables_test.cpp
)
target_link_libraries(app_tests PRIVATE lloyd_app)
add_dependencies(app_tests lloydscope-cli)
