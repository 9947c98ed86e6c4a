lloyd_add_tests(app_tests
  main.cpp
  output_file_test.cpp
)
target_link_libraries(app_tests PRIVATE lloyd_app)
