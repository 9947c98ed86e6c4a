set(LLOYD_TEST_PYTHON ${PROJECT_SOURCE_DIR}/build/venv/bin/python CACHE FILEPATH
  "A Python that has what tests/python/requirements.txt lists. ./dev makes this one")
add_test(NAME python COMMAND ${LLOYD_TEST_PYTHON} -B -m pytest -q WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(python PROPERTIES TIMEOUT 900 ENVIRONMENT_MODIFICATION
  "PYTHONPATH=set:${PROJECT_BINARY_DIR}/python;PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
