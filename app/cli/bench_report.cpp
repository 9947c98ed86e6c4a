#include "app/cli/bench_report.h"

#include "compute/core/text.h"

#include <set>

namespace lloyd::cli {
namespace {

using bench::Job;

bool isPerIteration(const bench::Row& row) {
    return row.job == Job::Iterations || row.job == Job::VersusOpenCv;
}

QJsonObject jsonOfBound(const BenchResult& result, double bound) {
    const bool ratio = result.row.job == Job::VersusOpenCv;
    QJsonObject json{{ratio ? "min_speedup" : "max_ms", bound}, {"hardware", ratio ? "any CPU" : "NVIDIA H100"}};
    if (result.measurement) json["met"] = result.row.reaches(result.measurement->figure(result.row), bound);
    return json;
}

std::string textOfBound(const BenchResult& result, const std::optional<double>& bound) {
    if (!bound) return {};
    std::string text = result.row.job == Job::VersusOpenCv ? "≥ " + rounded(*bound, 3) + "×" : "≤ " + duration(*bound);
    if (result.measurement)
        text += result.row.reaches(result.measurement->figure(result.row), *bound) ? " met   " : " missed";
    return text;
}

std::string remarkOn(const bench::Row& row, const bench::Measurement& measured) {
    if (row.hasPhoto()) return grouped(measured.distinctColors) + " distinct colours";
    if (row.job != Job::VersusOpenCv) return {};
    return rounded(measured.figure(row), 3) + "× OpenCV's " + duration(measured.openCvMilliseconds);
}

std::vector<std::string> cellsOf(const BenchResult& result) {
    std::vector<std::string> cells{result.row.name(), "skipped", "", "", "", ""};
    if (const auto& measured = result.measurement) {
        const bool hasPasses = result.row.hasPasses();
        cells = {result.row.name(),
                 duration(measured->milliseconds) + (isPerIteration(result.row) ? "/iter" : "     "),
                 hasPasses ? duration(measured->firstPass) : "",
                 hasPasses ? duration(measured->lastPass) : "",
                 std::to_string(measured->runs),
                 remarkOn(result.row, *measured)};
    }
    cells.push_back(textOfBound(result, result.row.target));
    cells.push_back(textOfBound(result, result.row.goal));
    return cells;
}

} // namespace

QJsonObject jsonOf(const BenchResult& result) {
    const bench::Row& row = result.row;
    const qint64 pixels = qint64{row.photoSize.width()} * row.photoSize.height();
    QJsonObject json{{"name", QString::fromStdString(row.name())},
                     {"backend", row.onGpu ? "cuda" : "cpu"},
                     {"n", row.hasPhoto() ? pixels : static_cast<qint64>(row.points)},
                     {"d", static_cast<qint64>(row.dimensions)},
                     {"k", row.k},
                     {"per_iteration", isPerIteration(row)}};
    if (row.target) json["target"] = jsonOfBound(result, *row.target);
    if (row.goal) json["goal"] = jsonOfBound(result, *row.goal);
    if (!result.measurement) {
        json["skipped"] = QString::fromStdString(result.whySkipped);
        return json;
    }
    const bench::Measurement& measured = *result.measurement;
    json["ms"] = measured.milliseconds;
    json["runs"] = measured.runs;
    if (row.hasPasses()) {
        json["first_pass_ms"] = measured.firstPass;
        json["last_pass_ms"] = measured.lastPass;
        json["inertia"] = measured.inertia;
    }
    if (row.hasPhoto()) json["distinct_colors"] = static_cast<qint64>(measured.distinctColors);
    if (row.job == Job::VersusOpenCv)
        json["peers"] = QJsonObject{{"opencv", QJsonObject{{"ms", measured.openCvMilliseconds},
                                                           {"inertia", measured.openCvInertia},
                                                           {"speedup", measured.figure(row)}}}};
    return json;
}

std::string textOf(const std::vector<BenchResult>& results) {
    TextRows rows{{"row", "median", "first pass", "last pass", "runs", "", "target", "goal"}};
    std::set<std::string> reasons;
    for (const BenchResult& result : results) {
        rows.push_back(cellsOf(result));
        if (!result.measurement) reasons.insert(result.whySkipped);
    }
    std::string text =
        aligned(rows, 1) + "\nRuns make exactly " + std::to_string(bench::updates) +
        " updates and keep their frames. A photo is timed from host pixels to host labels.\n"
        "A preview finds the default palette of a photo that is on the backend, and fetches its labels.\n"
        "Targets and goals in time are for an NVIDIA H100; ratios are for any CPU, with equal threads.\n";
    for (const std::string& reason : reasons) text += "Skipped: " + reason + '\n';
    return text;
}

} // namespace lloyd::cli
