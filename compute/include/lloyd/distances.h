#pragma once

#include <lloyd/common.h>

#include <optional>

namespace lloyd {

enum class Metric {
    L1,
    Euclidean,
    Cosine, ///< 1 - cos, from 0 to 2. It is 1 between a row of zeros and any other row, and 0 between two such rows.
    Dot,    ///< The matrix product A·Bᵀ. The nearest rows are those with the greatest product.
};

struct DistanceOptions {
    Metric metric = Metric::Euclidean;
    /// The table whose rows make the matrix's columns. Without it, the data is compared with itself.
    std::optional<DataView> other = {};
    Execution execution = {};
};

/// Receives the next cells of a row-major matrix. The span is valid only during the call.
using CellSink = std::function<void(std::span<const double> cells)>;

/// Sends the distances between all pairs of rows to `sink`, a few megabytes at a time. They have the 7 digits of
/// float32, and the same bits on either backend. Weights play no part. Throws `Error` for bad input.
void distances(const DataView& data, const DistanceOptions& options, const CellSink& sink,
               const ProgressCallback& progress = {});

struct Neighbor {
    std::size_t row = 0;
    double distance = 0;

    bool operator==(const Neighbor&) const = default;
};

/// `count` neighbours for each row of `data`, nearest first; ties go to the lowest row. In a table compared with
/// itself, a row is not its own neighbour. Throws `Error` if there are not that many.
std::vector<Neighbor> nearestNeighbors(const DataView& data, std::size_t count, const DistanceOptions& options = {},
                                       const ProgressCallback& progress = {});

} // namespace lloyd
