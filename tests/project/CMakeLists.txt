# Tests of the project as a whole: its layers, and what it installs.
include(${PROJECT_SOURCE_DIR}/cmake/layers.cmake)
set(layers ${CMAKE_CURRENT_BINARY_DIR}/layers.cmake)
lloyd_describe_layers(${layers} lloyd_compute lloyd_app lloydscope-cli lloyd_session lloyd_gui)
set(check_layers -DLAYERS=${layers} -P ${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake)
add_test(NAME project.layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} ${check_layers})

function(lloyd_plant_include name file header)
  set(root ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(WRITE ${root}/${file} "#include \"${header}\"\n")
  add_test(NAME project.layers_refuse_${name} COMMAND ${CMAKE_COMMAND} -DROOT=${root} ${check_layers})
  set_tests_properties(project.layers_refuse_${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "CMake Error.*${file} includes ${header}")
endfunction()
lloyd_plant_include(app_in_compute compute/core/planted.h app/io/output_file.h)
lloyd_plant_include(gui_in_session app/session/planted.h gui/main_window.h)
lloyd_plant_include(session_in_cli app/cli/planted.h app/session/worker.h)

add_test(NAME project.fetch_nvcc COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fetch_nvcc_test.sh)

add_test(NAME project.install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
set_tests_properties(project.install PROPERTIES
  ENVIRONMENT "CMAKE=${CMAKE_COMMAND};CMAKE_GENERATOR=${CMAKE_GENERATOR};CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")
