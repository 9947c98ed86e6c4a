#pragma once

#include "compute/cuda/kernels/batch.h"
#include "compute/cuda/sorted_points.h"

namespace lloyd::cuda {

/// The passes of one assignment: picks the kernels that suit the data, queues them in batches and reads their log.
/// Whichever it picks, the bits are the same.
class Passes {
public:
    /// `points` and `labels` must outlive it.
    Passes(const PointStore& points, LabelsView labels, int k);

    /// These are those of `Assignment`.
    bool iterate(std::span<const float> centroids, const PassPlan& plan, const PassSink& sink, Pacer& pacer);
    void relabel(std::span<const float> centroids, Pacer& pacer);
    void trim() { m_sorted.reset(); }

private:
    /// What assigning one row costs, in instructions.
    double rowCost() const;
    double rowCost(bool filtered) const;
    double estimatedMilliseconds() const;

    /// Gives the filter up if it left too many distances open.
    void judgeFilter(std::int64_t doubts, std::size_t rows);
    /// Before the first of passes that would be long without the filter, tries that on a few rows.
    /// Where it decides little, a launch that was sized for it would hold the card for seconds.
    void probeFilter(float* grouped);

    /// A batch with no centroids and no log yet, of up to `most` passes whose records fit `logBytes`.
    Batch beginBatch(const PassPlan& plan, int most, std::size_t logBytes);
    bool iterateNarrow(std::span<const float> centroids, const PassPlan& plan, const PassSink& sink, Pacer& pacer);
    bool iterateWide(std::span<const float> centroids, const PassPlan& plan, const PassSink& sink, Pacer& pacer);
    void queueAssign(Batch batch, int pass, Pacer& pacer);

    /// Takes the first record of `log`, in host memory, into the sums.
    Pass readPass(const PassLog& log);

    Context& m_context;
    const PointStore& m_points;
    LabelsView m_labels;
    int m_k;
    bool m_filtered; ///< Until the filter turns out to decide too little.
    bool m_probed = false;
    std::optional<SortedPoints> m_sorted;
    /// The sums on both sides. The device keeps its own up to date, and the host follows from the log. Empty on the
    /// device before the first pass.
    DeviceBuffer<std::int64_t> m_deviceSums;
    ClusterSums m_sums;
};

} // namespace lloyd::cuda
