#include "app/python/arrays.h"
#include "app/python/bindings.h"
#include "app/python/call.h"
#include "app/python/dlpack_array.h"

PYBIND11_MODULE(_engine, module) {
    using namespace lloyd;
    using namespace lloyd::python;
    using namespace pybind11::literals;

    module.attr("version") = LLOYD_VERSION;

    // The translator that is registered last is tried first.
    py::register_local_exception_translator([](std::exception_ptr failure) {
        try {
            std::rethrow_exception(std::move(failure));
        } catch (const Error& error) {
            PyErr_SetString(PyExc_ValueError, error.what());
        }
    });
    py::register_local_exception<DeviceError>(module, "DeviceError", PyExc_RuntimeError).doc() =
        "The GPU is missing, is out of memory, or has failed. The same work can be tried on the CPU.";

    py::enum_<BackendChoice>(module, "Backend")
        .value("auto", BackendChoice::Auto)
        .value("cuda", BackendChoice::Cuda)
        .value("cpu", BackendChoice::Cpu);
    py::class_<Call>(module, "Call")
        .def(py::init<BackendChoice, int, py::object>(), "backend"_a, "threads"_a, "progress"_a);
    module.def(
        "describe_device",
        [](BackendChoice choice) {
            const Device device = deviceFor(choice);
            return std::pair(device.backend(), device.name());
        },
        py::call_guard<py::gil_scoped_release>());

    bindOwnedBytes(module);
    bindDlpackArray(module);
    bindClustering(module);
    bindNeighbors(module);
    bindImages(module);
}
