#include <lloyd/kmeans.h>

#include "compute/cluster/prediction.h"
#include "compute/data/row_filters.h"
#include "compute/execution.h"
#include "compute/methods/kmeans/kmeans.h"

namespace lloyd {
namespace {

/// The rows as a metric takes them.
struct Input {
    Input(RowSource given, KMeansMetric metric, Pacer& pacer) : rows(std::move(given)) {
        if (metric != KMeansMetric::Cosine) return;
        zeros = zeroRowsOf(rows, pacer);
        rows = unitRows(withoutRows(std::move(rows), zeros));
    }

    bool isAllZeros() const { return rows.rows == 0 && !zeros.empty(); }

    /// The labels of `rows`, with -1 put in for each row that was left out.
    std::vector<std::int32_t> spread(std::vector<std::int32_t> labels) const {
        if (zeros.empty()) return labels;
        std::vector<std::int32_t> all(labels.size() + zeros.size(), -1);
        for (std::size_t row = 0, gaps = 0; row < all.size(); ++row) {
            if (gaps < zeros.size() && zeros[gaps] == row)
                ++gaps;
            else
                all[row] = labels[row - gaps];
        }
        return all;
    }

    RowSource rows;
    std::vector<std::size_t> zeros;
};

} // namespace

Result fit(const DataView& data, const Options& options, const ProgressCallback& progress) {
    checkOptions(options);
    Result result;
    execute(options.execution, progress, [&](Backend& backend, Pacer& pacer) {
        const Input input(rowsOf(data), options.metric, pacer);
        if (input.isAllZeros()) throw Error("Every row is all zeros, but a cosine needs a direction.");
        const auto dataset = std::make_shared<const Dataset>(input.rows, pacer);
        const auto points = backend.load(dataset, pacer);
        result = resultOf(cluster(*points, Plan{options}, pacer), *points, backend, pacer);
        result.notes.insert(result.notes.begin(), dataset->notes().begin(), dataset->notes().end());
        if (!input.zeros.empty()) result.notes.push_back(zeroRowsNote(input.zeros.size()));
        result.labels = input.spread(std::move(result.labels));
        result.model.metric = options.metric;
    });
    return result;
}

std::vector<std::int32_t> predict(const DataView& data, const Model& model, const Execution& execution,
                                  const ProgressCallback& progress) {
    std::vector<std::int32_t> labels;
    execute(execution, progress, [&](Backend& backend, Pacer& pacer) {
        const Input input(rowsOf({data.values, data.columns, {}, data.rowStride}), model.metric, pacer);
        const FittedModel fitted{model.centroids, model.units};
        const Settings settings = settingsOf({{.metric = model.metric}});
        if (!input.isAllZeros())
            labels = widened(predictLabels(backend, input.rows, settings, fitted, pacer).partition.labels);
        labels = input.spread(std::move(labels));
    });
    return labels;
}

} // namespace lloyd
