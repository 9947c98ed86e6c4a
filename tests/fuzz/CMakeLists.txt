# The fuzzers alone, for the "fuzz" preset. They compile the parsers and what those call, and none of the backends.
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(PNG 1.6 REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(FORMAT_LIBRARIES REQUIRED IMPORTED_TARGET libarchive liborcus-0.17 xlsxwriter zlib)

set(root ${PROJECT_SOURCE_DIR})
file(GLOB_RECURSE parsers CONFIGURE_DEPENDS
  ${root}/app/formats/*.cpp ${root}/app/io/*.cpp ${root}/app/scenes/*.cpp ${root}/app/tables/*.cpp
  ${root}/compute/core/*.cpp ${root}/compute/data/*.cpp)
list(FILTER parsers EXCLUDE REGEX "/(blobs|shapes|no_workbooks|arrow/[a-z]+|images/[a-z_]+)\\.cpp$")
add_library(lloyd_parsers STATIC
  ${parsers}
  ${root}/app/formats/images/qt_images.cpp
  ${root}/app/subjects/subject.cpp
  ${root}/tests/app/formats/format_files.cpp
  targets.cpp
)
target_include_directories(lloyd_parsers PUBLIC ${root} ${root}/compute/include)
target_compile_definitions(lloyd_parsers PRIVATE QT_NO_KEYWORDS)
target_link_libraries(lloyd_parsers PRIVATE ICU::i18n ICU::uc PNG::PNG Qt6::Core Qt6::Gui TBB::tbb
  PkgConfig::FORMAT_LIBRARIES)
# The linker drops the functions that save a scene, which would need the rest of the program.
target_compile_options(lloyd_parsers PRIVATE -fsanitize=fuzzer-no-link -ffunction-sections)
# The check of dynamic types would keep references to the backends.
set_source_files_properties(${root}/app/subjects/subject.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
target_link_options(lloyd_parsers INTERFACE -fsanitize=fuzzer LINKER:--gc-sections,-z,start-stop-gc)

foreach(parser IN ITEMS table npy workbook palette scene)
  add_executable(fuzz_${parser} main.cpp)
  target_compile_definitions(fuzz_${parser} PRIVATE LLOYD_FUZZ_TARGET=${parser})
  target_link_libraries(fuzz_${parser} PRIVATE lloyd_parsers)
endforeach()
