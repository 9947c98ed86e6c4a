add_library(lloyd_app STATIC)
target_link_libraries(lloyd_app PUBLIC Lloyd::compute Qt6::Core Qt6::Gui)
target_compile_definitions(lloyd_app PUBLIC LLOYD_VERSION="${PROJECT_VERSION}")

add_subdirectory(bench)
add_subdirectory(cli)
add_subdirectory(compare)
add_subdirectory(io)
add_subdirectory(tables)
