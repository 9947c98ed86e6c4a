# cmake -S . -B build -DCMAKE_PREFIX_PATH=WHERE_LLOYDSCOPE_IS_INSTALLED && cmake --build build && build/fit
cmake_minimum_required(VERSION 3.23)
project(Fit LANGUAGES CXX)

find_package(Lloyd 0.1 REQUIRED)

add_executable(fit main.cpp)
target_link_libraries(fit PRIVATE Lloyd::compute)
