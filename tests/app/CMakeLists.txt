find_package(LibArchive REQUIRED)
add_library(lloyd_format_files STATIC formats/format_files.cpp)
target_link_libraries(lloyd_format_files PRIVATE lloyd_app LibArchive::LibArchive)

lloyd_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER sources EXCLUDE REGEX "format_files|scheduling/")
lloyd_add_tests(app_tests ${sources} ../fuzz/fuzz_corpus_test.cpp ../fuzz/targets.cpp)
lloyd_precompile_qt(app_tests <QDirIterator> <QImage> <QJsonDocument> <QProcess> <QRegularExpression> <QTemporaryDir>
  <QTest>)
lloyd_optimize(app_tests 0)
target_link_libraries(app_tests PRIVATE lloyd_document lloyd_format_files)
add_subdirectory(jobs/scheduling)
file(GLOB_RECURSE fixtures CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} fixtures/*)
qt_add_resources(app_tests fixtures PREFIX / FILES ${fixtures})
file(GLOB corpus CONFIGURE_DEPENDS ../fuzz/corpus/*/*)
qt_add_resources(app_tests corpus PREFIX / BASE ${PROJECT_SOURCE_DIR}/tests/fuzz FILES ${corpus})
add_dependencies(app_tests lloydscope-cli)
# The tests make their own image files.
target_link_libraries(app_tests PRIVATE GIF::GIF TIFF::TIFF ZLIB::ZLIB ${LCMS_LIBRARY} ${WEBP_LIBRARY})
