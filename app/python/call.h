#pragma once

#include <lloyd/common.h>

#include <pybind11/pybind11.h>

namespace lloyd::python {

namespace py = pybind11;

/// Where one call from Python runs, and who watches it.
struct Call {
    BackendChoice backend = BackendChoice::Auto;
    int threads = 0;
    py::object progress =
        py::none(); ///< `None`, or a function of the stage, the fraction, the start and the iteration.

    /// Runs `work` without the GIL. Ctrl-C, or an exception from `progress`, stops it and is raised in Python.
    void run(const std::function<void(const Execution&, const ProgressCallback&)>& work) const;
};

/// Opens the backend that `choice` leads to. The GPU is opened once, and shared from then on.
Device deviceFor(BackendChoice choice);

} // namespace lloyd::python
