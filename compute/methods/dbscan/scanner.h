#pragma once

#include "compute/methods/dbscan/rules/scan_job.h"
#include "compute/neighbors/search/neighbor_search.h"
#include "compute/neighbors/search/rules/search_passes.h"

#include <optional>

namespace lloyd::dbscan {

/// Runs DBSCAN's passes over a k-d tree, on the backend that holds the tree. `findCores`, `linkCores`, `joinBorders`,
/// `tally` and `labelRows` are called in this order, and may be called again from the first with another rule.
class Scanner {
public:
    /// Calls `work` with a scanner on the tree of `search`, which must be of all the `points`. If the GPU runs out of
    /// memory, `work` is called again on the CPU.
    static void with(NeighborSearch& search, const Points& points, Pacer& pacer,
                     const std::function<void(Scanner&)>& work);

    void findCores(DensityRule rule);
    void linkCores();
    void joinBorders();

    /// The clusters in no fixed order, or nothing if there are more than `ScanJob::mostClusters`.
    std::optional<std::vector<Tally>> tally();

    /// `labelOfCluster` is in the order of `tally`.
    void labelRows(std::span<const std::uint16_t> labelOfCluster);

    /// Copies the result of `labelRows` to the host. See `Scan`.
    void download(Labels& labels, Buffer<std::uint8_t>& core);

    /// For each marked row, the least number of hops between marked neighbours that lead to it from a seed, up to
    /// `ScanJob::lastWave`. It needs no other call before it.
    Buffer<std::uint16_t> spreadWaves(float limit, std::span<const WaveMark> marks);

private:
    Scanner(SearchPasses& memory, const KdTree& tree, const Points* onDevice, Pacer& pacer);

    void run(Pass pass, std::uint32_t items);
    void run(Pass pass) { run(pass, m_job.tree.leaves()); }
    void reset(DensityRule rule, std::size_t counters);
    std::uint32_t counter(std::size_t index);

    /// Waits for the work that is queued, so that its time is not counted in the next stage.
    void wait();

    /// Does nothing if the array is there already.
    template <typename T>
    void allocate(T*& array, std::size_t count) {
        if (!array) m_arrays.allocate(*m_memory, array, count);
    }

    SearchPasses* m_memory;
    const Points* m_onDevice; ///< Null if the passes run on the CPU.
    Pacer* m_pacer;
    SearchArrays m_arrays;
    ScanJob m_job;
};

} // namespace lloyd::dbscan
