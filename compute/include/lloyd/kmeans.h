#pragma once

#include <lloyd/error.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace lloyd {

/// A row-major matrix that the caller owns, and keeps alive and unchanged during a call. Values must be finite.
struct DataView {
    std::variant<std::span<const float>, std::span<const double>> values;
    std::size_t columns = 0;
    /// One weight per row, none negative; empty means 1 for each. Whole numbers up to 2^24 count exactly, and other
    /// weights to 24 bits of the largest (fewer where their total would pass 2^39).
    std::span<const double> weights = {};

    /// How many values lie from the start of one row to the start of the next; 0 means `columns`. What lies between the
    /// rows is never read, and `values` may end with the last row's last column.
    std::size_t rowStride = 0;
};

enum class BackendChoice {
    Auto, ///< The GPU if there is a usable one, or else the CPU.
    Cuda, ///< The GPU, or a `DeviceError`.
    Cpu,
};

/// An open backend. Opening a GPU takes a while, so a program that makes many calls keeps one and names it in
/// `Execution`. Copies share the backend. Any thread may use it, and calls that use the same one take turns.
class Device {
public:
    /// Throws a `DeviceError` for `Cuda` where there is no usable GPU.
    explicit Device(BackendChoice choice = BackendChoice::Auto);

    std::string backend() const; ///< "cuda" or "cpu".
    std::string name() const;    ///< The name of the card or the processor.

    bool operator==(const Device&) const = default;

private:
    friend struct DeviceState;
    std::shared_ptr<struct DeviceState> m_state;
};

/// Where work runs. It has no effect on any result.
struct Execution {
    BackendChoice backend = BackendChoice::Auto;
    int threads = 0;                   ///< The most CPU threads to use; 0 means one per core.
    std::optional<Device> device = {}; ///< Takes the place of `backend`. Without it, each call opens a backend.

    bool operator==(const Execution&) const = default;
};

enum class Seeding {
    KMeansPlusPlus, ///< Greedy k-means++: the best of 2 + floor(ln k) weighted draws for each centroid.
    Random,         ///< k distinct points, drawn by weight.
};

struct Options {
    int k = 8; ///< From 1 to 65,535.
    Seeding seeding = Seeding::KMeansPlusPlus;
    /// k rows of starting centroids in the data's units. They take the place of seeding and of restarts.
    std::vector<double> start = {};
    std::uint64_t seed = 0;
    int restarts = 1; ///< How many starts to run. The lowest inertia wins, and the earliest among equals.
    int maxIterations = 300;
    /// Stops once the centroids' summed squared shift is at most this times the mean variance of the columns.
    /// With 0, a run goes on until no label changes.
    double tolerance = 0;
    /// Continues from the best start by adding and removing centroids, to escape a local minimum. Inertia never rises.
    bool refine = false;
    Execution execution = {};

    bool operator==(const Options&) const = default;
};

/// The map from the caller's units to the engine's float32 ones: (value - shift[column]) * 2^exponent.
struct Units {
    std::vector<double> shift;
    int exponent = 0;
};

/// A fitted model, which holds all that `predict` needs.
struct Model {
    std::vector<double> centroids; ///< Row-major, in the data's units. As `Options::start` they give the same bits.
    Units units;
};

/// Measured wall-clock milliseconds, without the time spent in the progress callback.
struct Timings {
    double upload = 0;
    double preparation = 0; ///< Converting rows to the engine's form, or finding an image's distinct colours.
    double seeding = 0;
    double iterations = 0;
    double download = 0;

    double total() const { return upload + preparation + seeding + iterations + download; }
};

struct Result {
    Model model;
    std::vector<std::int32_t> labels; ///< The nearest centroid of each row; ties go to the lowest index.
    /// The total weight of each cluster. There are fewer than k when the data has fewer than k distinct points.
    std::vector<double> sizes;
    double inertia = 0; ///< The weighted sum of squared distances to the returned centroids.
    int iterations = 0; ///< Includes the pass that found no change.
    bool converged = false;
    std::string backend;            ///< "cuda" or "cpu".
    std::vector<std::string> notes; ///< Sentences that the user should see.
    Timings timings;
};

enum class Phase { Preparation, Upload, Seeding, Iterations, Download, Distances };

struct Progress {
    Phase phase = Phase::Preparation;
    double fraction = 0; ///< The share of this phase that is done. It stays 0 during the Lloyd iterations.
    int start = 0;       ///< The index of the current restart, from 0.
    int iteration = 0;
};

/// Called on the calling thread about every 10 ms of work or more often. Returning false makes the call throw
/// `Cancelled`.
using ProgressCallback = std::function<bool(const Progress&)>;

/// Clusters `data` with Lloyd's algorithm. The same data and options give the same bits on either backend and with any
/// number of threads. Throws `Error` for bad input.
Result fit(const DataView& data, const Options& options, const ProgressCallback& progress = {});

/// The nearest centroid of each row. On the data that `model` was fitted to, these are the labels that `fit` gave.
std::vector<std::int32_t> predict(const DataView& data, const Model& model, const Execution& execution = {},
                                  const ProgressCallback& progress = {});

} // namespace lloyd
