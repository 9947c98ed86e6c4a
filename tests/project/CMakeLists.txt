# Tests of the project as a whole: its layers, and what it installs.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME project.layers COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)

add_test(NAME project.tidy COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/tidy_test.py)
set_tests_properties(project.tidy PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME project.fetch_nvcc COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fetch_nvcc_test.sh)

add_test(NAME project.install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
set_tests_properties(project.install PROPERTIES
  ENVIRONMENT "CMAKE=${CMAKE_COMMAND};CMAKE_GENERATOR=${CMAKE_GENERATOR};CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")
