find_package(hwy 1.0 REQUIRED)

lloyd_add_tests(compute_tests
  main.cpp
  fixtures.cpp
  plain_lloyd.cpp
  analysis_test.cpp
  bad_input_test.cpp
  blobs_test.cpp
  chunking_test.cpp
  color_point_test.cpp
  distances_test.cpp
  experiment_test.cpp
  fast_paths_test.cpp
  frames_test.cpp
  hard_cases.cpp
  hashes_test.cpp
  image_test.cpp
  known_answers_test.cpp
  many_columns_test.cpp
  move_finder_test.cpp
  picture_test.cpp
  properties_test.cpp
  refine_test.cpp
  seeding_test.cpp
  sweep_test.cpp
)
target_link_libraries(compute_tests PRIVATE hwy::hwy)
