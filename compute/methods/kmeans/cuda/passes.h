#pragma once

#include "compute/methods/kmeans/cuda/filter.h"
#include "compute/methods/kmeans/cuda/sorted_points.h"
#include "compute/methods/kmeans/rules/passes.h"

namespace lloyd::cuda {

/// The passes of one assignment: picks the kernels that suit the data, queues them in batches and reads their log.
/// Whichever it picks, the bits are the same.
class Passes {
public:
    /// `points` and `labels` must outlive this object.
    Passes(PointStore& points, LabelsView labels, int k);

    /// These implement the `Assignment` methods of the same names.
    bool iterate(std::span<const float> centroids, const PassPlan& plan, const PassSink& sink, Pacer& pacer);
    void relabel(std::span<const float> centroids, Pacer& pacer);
    void trim();

private:
    /// What assigning one row costs, in instructions.
    double rowCost() const;
    double estimatedMilliseconds() const;

    /// Turns the filter off if it left too many distances to be computed exactly.
    void judgeFilter(std::int64_t doubts, std::size_t rows);

    /// A batch with no centroids and no log yet, of up to `most` passes.
    Batch beginBatch(const PassPlan& plan, int most);
    /// Runs a batch in the narrow kernel, which writes its log to `Context::landing`.
    Batch runNarrow(std::span<const float> centroids, const PassPlan& plan, Pacer& pacer);
    bool readNarrow(const Batch& batch, std::span<const float> centroids, const PassPlan& plan, const PassSink& sink,
                    Pacer& pacer);
    bool iterateWide(std::span<const float> centroids, const PassPlan& plan, const PassSink& sink, Pacer& pacer);
    void queueAssign(Batch batch, int pass, Pacer& pacer);

    /// Applies the first record of `log`, which is in host memory, to the host's sums.
    Pass readPass(const PassLog& log);

    /// Stands in for `readPass` where the batch's pass number `pass` left rows unsettled. `start` is the centroids of
    /// the batch's first pass.
    Pass completePass(const PassLog& log, Batch batch, int pass, std::span<const float> start, Pacer& pacer);

    /// Labels the rows left unsettled by the pass in the first record of `log`, in host memory. `batch` has one pass.
    void settleRows(const PassLog& log, const Batch& batch, Pacer& pacer);

    Context& m_context;
    PointStore& m_points;
    LabelsView m_labels;
    int m_k;
    std::optional<Filter> m_filter; ///< Dropped if it rules out too little.
    bool m_assigned = false;        ///< Whether a pass has run.
    bool m_spherical = false;       ///< That of the latest `PassPlan`.
    std::optional<SortedPoints> m_sorted;
    /// The cluster sums on the device and on the host. The device updates its own, and the host replays the log. The
    /// device's are followed by room for a record's fields, so that `completePass` can use them as a pass's record.
    DeviceBuffer<std::int64_t> m_deviceSums;
    ClusterSums m_sums;
};

} // namespace lloyd::cuda
