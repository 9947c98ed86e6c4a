#pragma once

#include <pybind11/pybind11.h>

// The functions of `lloydscope._engine`, whose signatures are in lloydscope/_engine.pyi. They only convert: the
// package's Python code checks the arguments, and gives the results scikit-learn's names.

namespace lloyd::python {

void bindClustering(pybind11::module_& module);
void bindNeighbors(pybind11::module_& module);
void bindImages(pybind11::module_& module);

} // namespace lloyd::python
