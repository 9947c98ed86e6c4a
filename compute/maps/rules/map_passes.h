#pragma once

#include "compute/core/buffer.h"
#include "compute/core/pacer.h"
#include "compute/maps/rules/epoch.h"

#include <memory>
#include <span>
#include <variant>

namespace lloyd::maps {

using MapStep = std::variant<AverageRows, ProjectRow, FillWords, NameCells, MeasureCenters, DropFarCells,
                             WeighNeighbors, CountIncoming, JoinEdges, Epoch>;

/// An array in a backend's memory.
template <typename T>
using Array = std::shared_ptr<T>;

/// What a backend does for a map. Work is done in the order of the calls, and is finished once a download returns.
class MapPasses {
public:
    virtual ~MapPasses() = default;

    virtual Array<void> allocateBytes(std::size_t bytes) = 0;
    virtual void uploadBytes(const void* host, void* to, std::size_t bytes) = 0;
    virtual void downloadBytes(const void* from, void* host, std::size_t bytes) = 0;

    /// Runs `step` for every row of the map's points, which it fills in.
    virtual void copyRows(CopyRow step) = 0;

    /// Runs `step` for `items` items, each of about so many simple `operations`.
    virtual void run(const MapStep& step, std::size_t items, double operations) = 0;

    /// No query may be in two of the `tiles`, which are in host memory.
    virtual void search(const SearchJob& job, std::span<const SearchTile> tiles) = 0;

    template <typename T>
    Array<T> allocate(std::size_t count) {
        return std::static_pointer_cast<T>(allocateBytes(count * sizeof(T)));
    }

    template <typename Range>
    auto upload(const Range& host) {
        auto array = allocate<std::ranges::range_value_t<Range>>(host.size());
        uploadBytes(host.data(), array.get(), host.size() * sizeof *host.data());
        return array;
    }

    template <typename T>
    Buffer<T> download(const Array<T>& array, std::size_t count) {
        Buffer<T> host(count);
        downloadBytes(array.get(), host.data(), count * sizeof(T));
        return host;
    }

    Array<std::uint64_t> filled(std::size_t count, std::uint64_t value) {
        auto words = allocate<std::uint64_t>(count);
        run(FillWords{words.get(), value}, count, 20);
        return words;
    }
};

/// Rows in a backend's memory, laid out as row_steps.h says.
struct Rows {
    Array<float> values;
    std::size_t count;
    int pitch;
};

} // namespace lloyd::maps
