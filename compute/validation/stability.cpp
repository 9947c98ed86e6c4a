#include "compute/validation/stability.h"

#include "compute/validation/row_subset.h"

#include <algorithm>
#include <unordered_map>

namespace lloyd {
namespace {

/// A method that finds the number of clusters itself goes by density, which a small sample would change.
std::size_t sampleSize(const PointsInfo& info, const Settings& settings) {
    const auto k = static_cast<std::size_t>(settings.k());
    const std::size_t most = info.rows - info.rows / 5;
    if (k == 0) return most;
    const std::size_t affordable =
        std::clamp<std::size_t>(2'000'000 / info.columns, 2000, settings.method().hasCenters ? 20'000 : 4000);
    return std::min(most, std::max(20 * k, std::min(info.rows / 2, affordable)));
}

int plannedRuns(std::size_t rows, std::size_t columns, int k) {
    const double work = static_cast<double>(rows * columns) * std::max(k, 10);
    return static_cast<int>(std::clamp(1e8 / work, 5.0, 20.0));
}

/// Scales the settings that count rows to a sample with this `share` of them.
Settings forSample(Settings settings, double share) {
    for (const char* key : {"min_samples", "min_cluster_size"})
        if (const Parameter* parameter = settings.method().parameter(key); parameter && settings[key] > 0)
            settings.set(key, std::max(parameter->least, 1 + std::round((settings[key] - 1) * share)));
    settings.set("restarts", std::min(settings["restarts"], 5.0));
    return settings;
}

/// Each cluster's best Jaccard index with a cluster of `again`, among the sampled rows, or NaN if it has none of them.
std::vector<double> bestMatches(const Partition& first, std::span<const std::size_t> rows, const Partition& again,
                                Pacer& pacer) {
    std::vector<double> firstSizes(first.clusters + 1), best(first.clusters, NAN);
    const std::vector<double> againSizes = again.sizes(pacer);
    std::unordered_map<std::uint32_t, double> shared;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (i % (1 << 18) == 0) pacer.poll();
        ++firstSizes[first.labels[rows[i]]];
        ++shared[static_cast<std::uint32_t>(first.labels[rows[i]]) << 16 | again.labels[i]];
    }
    for (const auto& [pair, count] : shared) {
        const int own = static_cast<int>(pair >> 16), other = static_cast<int>(pair & 0xffff);
        if (own == first.clusters) continue;
        best[own] =
            std::fmax(best[own], other == again.clusters ? 0 : count / (firstSizes[own] + againSizes[other] - count));
    }
    return best;
}

} // namespace

Stability measureStability(const Dataset& rows, const Partition& partition, const Settings& settings, Backend& backend,
                           Pacer& pacer, double mostSeconds) {
    const PointsInfo& info = rows.info();
    Stability stability{std::vector<double>(partition.clusters), 0, sampleSize(info, settings)};
    const int planned = partition.clusters == 0 || stability.sampledRows == info.rows
                            ? 0
                            : plannedRuns(stability.sampledRows, info.columns, settings.k());
    Settings sampled = forSample(settings, static_cast<double>(stability.sampledRows) / static_cast<double>(info.rows));
    const Random random = Random(settings.seed).fork(ForSampling);
    const double deadline = pacer.milliseconds() + 1000 * mostSeconds;
    std::vector<double> seen(partition.clusters);
    for (int run = 0; run < planned && !stability.cutShort; ++run) {
        Pacer timed([&](const Progress&) {
            pacer.report(Phase::Preparation, static_cast<double>(run) / planned);
            return !(stability.cutShort = pacer.milliseconds() >= deadline);
        });
        try {
            timed.poll();
            const std::vector<std::size_t> drawn = drawRows(info.rows, stability.sampledRows, random.fork(run));
            sampled.seed = random.bits(planned + run);
            const auto points = backend.load(subsetOf(rows, drawn, timed), timed);
            Outcome outcome = settings.method().run(*points, {sampled}, timed);
            const std::vector<double> matches =
                bestMatches(partition, drawn, {std::move(outcome.labels), outcome.last.shown->count()}, pacer);
            for (std::size_t cluster = 0; cluster < matches.size(); ++cluster)
                if (!std::isnan(matches[cluster])) {
                    stability.scores[cluster] += matches[cluster];
                    ++seen[cluster];
                }
            ++stability.runs;
        } catch (const Cancelled&) {
            if (!stability.cutShort) throw;
        } catch (const DeviceError&) {
            throw;
        } catch (const Error&) {
            continue; // This sample cannot be clustered so, as when it has fewer distinct rows than k.
        }
    }
    for (std::size_t cluster = 0; cluster < seen.size(); ++cluster)
        stability.scores[cluster] = seen[cluster] > 0 ? stability.scores[cluster] / seen[cluster] : NAN;
    return stability;
}

} // namespace lloyd
