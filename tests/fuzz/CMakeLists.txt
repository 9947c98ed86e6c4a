# The fuzzers, for the "fuzz" preset, which instruments the ordinary libraries.
find_package(LibArchive REQUIRED)
set(CMAKE_AUTOMOC OFF)

add_library(lloyd_fuzz_targets STATIC targets.cpp ../app/formats/format_files.cpp)
target_link_libraries(lloyd_fuzz_targets PUBLIC lloyd_document PRIVATE LibArchive::LibArchive)

foreach(parser IN ITEMS table npy workbook search palette scene animation)
  add_executable(fuzz_${parser} main.cpp)
  target_compile_definitions(fuzz_${parser} PRIVATE LLOYD_FUZZ_TARGET=${parser})
  target_link_libraries(fuzz_${parser} PRIVATE lloyd_fuzz_targets)
  target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
endforeach()
