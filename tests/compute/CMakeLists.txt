find_package(hwy 1.0 REQUIRED)

lloyd_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
lloyd_add_tests(compute_tests ${sources})
lloyd_precompile_qt(compute_tests <QTest>)
target_link_libraries(compute_tests PRIVATE hwy::hwy)
