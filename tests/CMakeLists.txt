find_package(Qt6 REQUIRED COMPONENTS Test)
# Qt would put the checkout's path into every command, for QFINDTESTDATA. No test uses that, and it defeats ccache.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

add_library(lloyd_test_support STATIC support/backends.cpp support/suites.cpp support/test_data.cpp)
target_link_libraries(lloyd_test_support PUBLIC lloyd_compute Qt6::Test)

# lloyd_add_tests(PROGRAM SOURCE...) makes one test program. Each NAME_test.cpp among the sources holds one suite, which
# CTest runs as PROGRAM.NAME. There are few programs because each is slow to link.
function(lloyd_add_tests program)
  add_executable(${program} ${ARGN})
  target_link_libraries(${program} PRIVATE lloyd_test_support)
  foreach(source IN LISTS ARGN)
    if(source MATCHES "([a-z0-9_]+)_test\\.cpp$")
      add_test(NAME ${program}.${CMAKE_MATCH_1} COMMAND ${program} ${CMAKE_MATCH_1})
      set_tests_properties(${program}.${CMAKE_MATCH_1} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 900)
    endif()
  endforeach()
endfunction()

add_subdirectory(app)
add_subdirectory(bench)
add_subdirectory(compute)
add_subdirectory(gui)
add_subdirectory(project)
if(TARGET lloyd_python)
  add_subdirectory(python)
endif()
