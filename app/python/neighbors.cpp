#include "app/python/arrays.h"
#include "app/python/bindings.h"
#include "app/python/call.h"
#include "compute/core/limits.h"
#include "compute/core/text.h"
#include "compute/given_calls.h"

#include <lloyd/distances.h>

#include <pybind11/stl.h>

#include <algorithm>

namespace lloyd::python {
namespace {

using namespace pybind11::literals;

template <typename Cell>
void fillMatrix(const Call& call, const Rows& rows, const std::optional<Rows>& other, Metric metric,
                const py::buffer_info& matrix) {
    const std::span cells = valuesOf<Cell>(matrix);
    if (std::ssize(cells) != rows.count() * (other ? other->count() : rows.count()))
        throw py::type_error("The engine was given a matrix of the wrong size to fill.");
    auto next = cells.begin();
    const CellSink sink = [&](std::span<const double> more) { next = std::ranges::copy(more, next).out; };
    call.run([&](const Execution& execution, const ProgressCallback& progress) {
        distances(rows.view(), {metric, other ? std::optional(other->view()) : std::nullopt, execution}, sink,
                  progress);
    });
}

void fillDistances(const Call& call, const py::buffer& data, const std::optional<py::buffer>& otherData, Metric metric,
                   const py::buffer& out) {
    const py::buffer_info matrix = out.request(true);
    requireHostMemory(static_cast<double>(matrix.size * matrix.itemsize), counted(matrix.size, "distance"));
    const auto fill = matrix.itemsize == sizeof(float) ? fillMatrix<float> : fillMatrix<double>;
    fill(call, Rows(data), otherData ? std::optional(Rows(*otherData)) : std::nullopt, metric, matrix);
}

py::tuple findNearest(const Call& call, const py::buffer& data, const py::buffer& otherData, Metric metric, int count) {
    const Rows rows(data), other(otherData);
    std::vector<py::ssize_t> indices;
    std::vector<double> lengths;
    call.run([&](const Execution& execution, const ProgressCallback& progress) {
        for (const Neighbor& each : nearestNeighbors(rows.view(), count, {metric, other.view(), execution}, progress)) {
            indices.push_back(static_cast<py::ssize_t>(each.row));
            lengths.push_back(each.distance);
        }
    });
    return py::make_tuple(arrayOf<py::ssize_t>(std::move(indices), {-1, count}),
                          arrayOf<double>(std::move(lengths), {-1, count}));
}

py::dict makeMap(const Call& call, const py::object& data, int neighbors, double minDistance, bool cosine,
                 std::uint64_t seed, bool onLine) {
    const Rows rows(data);
    MapResult result;
    call.run([&](const Execution& execution, const ProgressCallback& progress) {
        result = neighborMap(rows.given(), {neighbors, minDistance, cosine, seed, execution, onLine}, progress);
    });
    return py::dict("places"_a = arrayOf<float>(std::move(result.coordinates), {-1, 2}), "notes"_a = result.notes,
                    "milliseconds"_a = result.timings.total());
}

} // namespace

void bindNeighbors(py::module_& module) {
    py::enum_<Metric>(module, "Metric")
        .value("l1", Metric::L1)
        .value("l2", Metric::Euclidean)
        .value("cosine", Metric::Cosine)
        .value("dot", Metric::Dot);
    module.def("fill_distances", fillDistances);
    module.def("find_nearest", findNearest);
    module.def("make_map", makeMap, "call"_a, "data"_a, "neighbors"_a, "min_dist"_a, "cosine"_a, "seed"_a, "on_line"_a);
}

} // namespace lloyd::python
