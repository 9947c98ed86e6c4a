# lloyd_precompile(TARGET [HEADER...]) parses the standard headers that most files include, and any further ones, once for
# the target. That is over half of a typical file's compile time. The project's own headers are left out, so that
# changing one rebuilds only its users, and so that the compiler notices a file that fails to include one.
function(lloyd_precompile target)
  # Clang refuses a precompiled header that ccache has restored with another time stamp.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <array> <chrono> <cmath> <functional> <map> <memory> <numbers> <numeric> <optional> <set> <span>
      <string> <thread> <variant> <vector> ${ARGN})
  endif()
endfunction()

# lloyd_precompile_qt(TARGET [HEADER...]) does the same with the headers of Qt Core that most files include.
function(lloyd_precompile_qt target)
  lloyd_precompile(${target} <QDateTime> <QDir> <QJsonArray> <QJsonObject> <QObject> ${ARGN})
endfunction()

# lloyd_optimize(TARGET LEVEL) lowers a release build's -O3 for a target that has no loop over the data, which then
# compiles in about a quarter less time.
function(lloyd_optimize target level)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${level}>)
endfunction()
