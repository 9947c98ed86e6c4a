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

// What every part of the library takes and gives: data, devices, timings and progress.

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

/// The map from the caller's units to the engine's float32 ones: (value - shift[column]) * 2^exponent.
struct Units {
    std::vector<double> shift;
    int exponent = 0;
};

/// Measured wall-clock milliseconds, without the time spent in the progress callback.
struct Timings {
    double upload = 0;
    double preparation = 0; ///< Converting rows to the engine's form, or finding an image's distinct colours.
    double seeding = 0;
    double iterations = 0; ///< For a method other than k-means: all of its own work.
    double download = 0;

    double total() const { return upload + preparation + seeding + iterations + download; }
};

enum class Phase { Preparation, Upload, Seeding, Iterations, Download, Distances };

struct Progress {
    Phase phase = Phase::Preparation;
    double fraction = 0; ///< The share of this phase that is done. It stays 0 during the Lloyd iterations.
    int start = 0;       ///< The index of the current restart, from 0.
    int iteration = 0;
    const char* stage = nullptr; ///< What a method other than k-means is doing, such as "Spanning tree".
};

/// Called on the calling thread about every 10 ms of work or more often. Returning false makes the call throw
/// `Cancelled`.
using ProgressCallback = std::function<bool(const Progress&)>;

} // namespace lloyd
