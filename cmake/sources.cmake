# lloyd_find_sources(VARIABLE FOLDER...) lists the sources in these folders and below them, so that a new file needs no
# entry in any CMake file. Headers are listed for moc. A build without CUDA leaves out cuda/ and cuda_*.
function(lloyd_find_sources variable)
  set(all "")
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
      ${folder}/*.h ${folder}/*.cpp ${folder}/*.cu)
    list(APPEND all ${found})
  endforeach()
  if(NOT LLOYD_WITH_CUDA)
    list(FILTER all EXCLUDE REGEX "(^|/)cuda[/_]")
  endif()
  # moc looks for new files only when one of the folder's CMake files has changed, so the list becomes such a file.
  string(MD5 name "${ARGN}")
  set(listing ${CMAKE_CURRENT_BINARY_DIR}/sources_${name}.cmake)
  file(CONFIGURE OUTPUT ${listing} CONTENT "# ${all}\n")
  include(${listing})
  set(${variable} ${all} PARENT_SCOPE)
endfunction()
