#include "compute/methods/kmeans/suggested_k.h"

#include "compute/analysis/silhouette.h"
#include "compute/core/random.h"
#include "compute/core/text.h"
#include "compute/data/row_filters.h"
#include "compute/methods/kmeans/clustering.h"
#include "compute/methods/kmeans/effort.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace lloyd {
namespace {

constexpr int eachUpTo = 12;
constexpr std::array largerKs{16, 22, 32, 45, 64};

/// Without clusters the silhouette hardly depends on k, so a k above `eachUpTo` must win by this margin.
constexpr double leadOfLargerK = 0.02;

/// About how many values of k are tried.
constexpr int usualTries = 24;

/// Returns the sample size whose silhouettes, for all tries, take two cores a few tenths of a second: 7,900 in 2-D.
std::size_t mostRowsFor(std::size_t columns) {
    return static_cast<std::size_t>(std::sqrt(5e8 / static_cast<double>(columns + 6)));
}

/// Returns a stratified sample: one random row from each of `count` equal stretches of the table.
std::shared_ptr<const Dataset> sampleOf(const Dataset& table, std::size_t count, bool byCosine, Pacer& pacer) {
    const PointsView all = table.view();
    const Random random = Random(0).fork(ForSampling);
    const auto read = [&](std::size_t first, std::size_t rows, double* out) {
        for (std::size_t i = first; i < first + rows; ++i) {
            const std::size_t begin = i * all.rows / count, end = (i + 1) * all.rows / count;
            for (int j = 0; j < all.columns; ++j) *out++ = all.at(begin + random.bits(i) % (end - begin), j);
        }
    };
    const RowSource sample{.rows = count, .columns = table.info().columns, .read = read, .centered = false};
    return std::make_shared<const Dataset>(byCosine ? unitRows(sample) : sample, pacer);
}

/// The silhouette nears 1 as k nears the number of different rows, so k must stay well below that.
int greatestSensibleK(const PointsView& points) {
    std::set<std::vector<float>> different;
    for (std::size_t row = 0; row < points.rows; ++row) different.insert(rowsAt(points, {&row, 1}));
    const int count = static_cast<int>(different.size());
    const int forFew = std::min({eachUpTo, count, static_cast<int>(points.rows / 2)});
    return std::clamp(static_cast<int>(std::sqrt(count)), forFew, largerKs.back());
}

class Search {
public:
    Search(const Points& points, bool byCosine, Pacer& pacer)
        : m_points(points),
          m_metric(byCosine ? KMeansMetric::Cosine : KMeansMetric::L2),
          m_pacer(pacer),
          m_quiet([&pacer](const Progress&) {
              pacer.poll();
              return true;
          }),
          m_silhouette(points, 0, m_quiet, byCosine) {}

    double scoreOf(int k) {
        if (const auto known = m_scores.find(k); known != m_scores.end()) return known->second;
        m_pacer.report(Phase::Distances, std::min(1.0, static_cast<double>(m_scores.size()) / usualTries));
        const Effort effort = effortFor(m_points.info(), k, 1.0 / usualTries);
        Plan plan{{.k = k, .restarts = effort.restarts, .refine = true, .metric = m_metric}};
        plan.breaths = effort.breaths;
        const Clustering run = cluster(m_points, plan, m_quiet);
        return m_scores[k] = m_silhouette.meanFor(*run.centroids, m_quiet).value_or(-1);
    }

    /// The least k with the highest score so far, up to `most`.
    int best(int most) const {
        const auto less = [](const auto& a, const auto& b) { return a.second < b.second; };
        return std::max_element(m_scores.begin(), m_scores.upper_bound(most), less)->first;
    }

    /// Halves the gaps on either side of the best k, until its two neighbours have been tried.
    void closeIn(int most) {
        for (std::size_t tried = 0; tried != m_scores.size();) {
            tried = m_scores.size();
            const auto top = m_scores.find(best(most));
            const int below = top == m_scores.begin() ? top->first : std::prev(top)->first;
            const int above = std::next(top) == m_scores.end() ? top->first : std::next(top)->first;
            scoreOf((below + top->first) / 2);
            scoreOf((top->first + above) / 2);
        }
    }

private:
    const Points& m_points;
    KMeansMetric m_metric;
    Pacer& m_pacer;
    Pacer m_quiet; ///< Forwards the runs' polls but not their progress.
    Silhouette m_silhouette;
    std::map<int, double> m_scores;
};

} // namespace

std::string SuggestedK::sentence() const {
    if (!silhouette) return "There are too few different rows to suggest a k.";
    // The thresholds are Kaufman and Rousseeuw's (1990). A single column scores about 0.6 even with no clusters.
    const char* verdict = "only a guess, as no distinct groups stand out";
    if (silhouette > 0.7)
        verdict = "a clear choice";
    else if (columns > 1 && silhouette > 0.5)
        verdict = "a fair choice";
    else if (columns > 1 && silhouette > 0.25)
        verdict = "a weak guess, as any groups overlap";
    const long hundredths = std::max(0L, std::lround(*silhouette * 100));
    return "k = " + std::to_string(k) + " is " + verdict + " (silhouette " + std::to_string(hundredths / 100) +
           (hundredths % 100 < 10 ? ".0" : ".") + std::to_string(hundredths % 100) + "; k up to " +
           std::to_string(greatestTried) + " tried" +
           (sampleRows > 0 ? " on a sample of " + counted(sampleRows, "row") : "") + ").";
}

SuggestedK suggestK(const std::shared_ptr<const Dataset>& table, Backend& backend, Pacer& pacer, bool byCosine) {
    const std::size_t columns = table->info().columns, mostRows = mostRowsFor(columns);
    const bool sampled = table->info().rows > mostRows;
    const std::shared_ptr<const Dataset> rows = sampled ? sampleOf(*table, mostRows, byCosine, pacer) : table;
    const int most = greatestSensibleK(rows->view());
    if (most < 2) return {};

    const auto points = backend.load(rows, pacer);
    Search search(*points, byCosine, pacer);
    for (int k = 2; k <= std::min(eachUpTo, most); ++k) search.scoreOf(k);
    for (const int k : largerKs) search.scoreOf(std::min(k, most));
    search.closeIn(most);
    const int small = search.best(eachUpTo), any = search.best(most);
    const bool rising = small == eachUpTo; // A larger k then continues a trend, and needs no margin.
    const int k = rising || search.scoreOf(any) > search.scoreOf(small) + leadOfLargerK ? any : small;
    return {k, search.scoreOf(k), most, sampled ? mostRows : 0, columns};
}

} // namespace lloyd
