find_package(CLI11 2.1 REQUIRED)

# The commands are a library, so that a test can run them with a method of its own.
lloyd_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(REMOVE_ITEM sources main.cpp)
add_library(lloyd_cli STATIC ${sources})
target_link_libraries(lloyd_cli PUBLIC lloyd_app PRIVATE CLI11::CLI11)
lloyd_precompile_qt(lloyd_cli <future> <list> <QImage>)

add_executable(lloydscope-cli main.cpp)
target_link_libraries(lloydscope-cli PRIVATE lloyd_cli)
set_target_properties(lloyd_cli lloydscope-cli PROPERTIES AUTOMOC OFF)
