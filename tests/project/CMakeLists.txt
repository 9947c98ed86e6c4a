# Tests of the project as a whole: its layers, its build, and what it installs.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME project.layers COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)

add_test(NAME project.tidy COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/tidy_test.py)
set_tests_properties(project.tidy PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME project.cards COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/cards_test.cmake)
add_test(NAME project.fetch_nvcc COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fetch_nvcc_test.sh)

add_test(NAME project.install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
add_test(NAME project.engine_only COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/engine_only_test.sh)
set_tests_properties(project.install project.engine_only PROPERTIES ENVIRONMENT
  "CMAKE=${CMAKE_COMMAND};CMAKE_GENERATOR=${CMAKE_GENERATOR};CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")
