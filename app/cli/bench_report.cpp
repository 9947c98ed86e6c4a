#include "app/cli/bench_report.h"

#include "compute/core/text.h"

#include <array>
#include <set>

namespace lloyd::cli {
namespace {

using bench::Job;

/// Returns whether the result reaches `bound`, or nothing if the row, or the other half of its ratio, was not measured.
std::optional<bool> meets(const BenchResult& result, double bound) {
    const std::optional<double> figure = result.measurement ? result.measurement->figure(result.row) : std::nullopt;
    return figure ? std::optional(result.row.reaches(*figure, bound)) : std::nullopt;
}

QJsonObject jsonOfBound(const BenchResult& result, double bound) {
    QJsonObject json{{result.row.isRatio() ? "min_speedup" : "max_ms", bound},
                     {"hardware", result.row.onGpu ? "NVIDIA H100" : "any CPU"}};
    if (const std::optional<bool> met = meets(result, bound)) json["met"] = *met;
    return json;
}

std::string textOfBound(const BenchResult& result, const std::optional<double>& bound) {
    if (!bound) return {};
    std::string text = result.row.isRatio() ? "≥ " + rounded(*bound, 3) + "×" : "≤ " + duration(*bound);
    if (const std::optional<bool> met = meets(result, *bound)) text += *met ? " met   " : " missed";
    return text;
}

std::string textOfLead(const std::optional<bench::Lead>& lead) {
    return lead ? rounded(lead->ratio, 3) + "× " + std::string(lead->peers) : "";
}

/// A line on what a method found, and on where its time went.
std::string stagesLine(const bench::Row& row, const bench::Measurement& measured) {
    std::string line =
        row.name() + ": " + (row.job == Job::Map ? counted(row.k, "neighbour") : counted(measured.clusters, "cluster"));
    if (measured.noise > 0) line += ", " + counted(static_cast<std::uint64_t>(measured.noise), "row") + " of noise";
    for (const Stage& stage : measured.stages)
        line += std::string("; ") + stage.name + ' ' + duration(stage.milliseconds);
    return line + "; the whole call " + duration(measured.wholeMilliseconds) + '\n';
}

void addMethodFigures(QJsonObject& json, const bench::Measurement& measured) {
    QJsonObject stages;
    for (const Stage& stage : measured.stages) stages[stage.name] = stage.milliseconds;
    json["stages_ms"] = stages;
    json["whole_ms"] = measured.wholeMilliseconds;
    json["clusters"] = measured.clusters;
    json["noise"] = measured.noise;
    if (measured.comparedObjective) json["compared_objective"] = *measured.comparedObjective;
}

std::string remarkOn(const bench::Row& row, const bench::Measurement& measured) {
    if (row.hasPhoto()) return grouped(measured.distinctColors) + " distinct colours";
    if (measured.peakDeviceBytes > 0) return byteSize(static_cast<double>(measured.peakDeviceBytes)) + " on the GPU";
    const std::optional<double> ratio = row.isRatio() ? measured.figure(row) : std::nullopt;
    if (!ratio) return {};
    return rounded(*ratio, 3) + (row.job == Job::Streams ? "× one stream's " : "× OpenCV's ") +
           duration(measured.otherMilliseconds);
}

QJsonObject jsonOf(const bench::Row& row) {
    constexpr std::array jobs{"iterations",        "photo",      "preview",   "seeding",      "iterations", "distances",
                              "distances_to_host", "streams",    "method",    "method_steps", "map",        "dither",
                              "neighbors",         "silhouette", "components"};
    QJsonObject json{{"name", QString::fromStdString(row.name())}, {"job", jobs[static_cast<std::size_t>(row.job)]},
                     {"backend", row.onGpu ? "cuda" : "cpu"},      {"n", static_cast<qint64>(row.count())},
                     {"d", static_cast<qint64>(row.dimensions)},   {"k", row.k},
                     {"per_iteration", row.isPerIteration()}};
    if (row.hasPasses()) json["updates"] = bench::updates;
    if (row.job == Job::MethodSteps) json["compared_steps"] = bench::comparedSteps;
    if (row.job == Job::Map) {
        json["method"] = QString::fromUtf8(row.method);
    } else if (!row.method.empty()) {
        const Settings settings = row.settings();
        QJsonObject values;
        for (const Parameter& parameter : settings.method().parameters)
            values[QString::fromStdString(parameter.key)] = settings[parameter.key];
        json["method"] = QString::fromStdString(settings.method().id);
        json["settings"] = values;
    }
    if (row.isMatrix()) json["metric"] = row.metric == Metric::L1 ? "l1" : "l2";
    if (row.lead)
        json["lead"] = QJsonObject{{"over", QJsonArray::fromStringList(QString::fromUtf8(row.lead->peers).split(','))},
                                   {"min_speedup", row.lead->ratio}};
    return json;
}

std::vector<std::string> cellsOf(const BenchResult& result) {
    std::vector<std::string> cells{result.row.name(), "skipped", "", "", "", ""};
    if (const auto& measured = result.measurement) {
        const bool hasPasses = result.row.hasPasses();
        cells = {result.row.name(),
                 duration(measured->milliseconds) + (result.row.isPerIteration() ? "/iter" : "     "),
                 hasPasses ? duration(measured->firstPass) : "",
                 hasPasses ? duration(measured->lastPass) : "",
                 std::to_string(measured->runs),
                 remarkOn(result.row, *measured)};
    }
    cells.push_back(textOfBound(result, result.row.target));
    cells.push_back(textOfBound(result, result.row.goal));
    cells.push_back(textOfLead(result.row.lead));
    return cells;
}

} // namespace

QJsonObject jsonOf(const BenchResult& result) {
    const bench::Row& row = result.row;
    QJsonObject json = jsonOf(row);
    if (row.target) json["target"] = jsonOfBound(result, *row.target);
    if (row.goal) json["goal"] = jsonOfBound(result, *row.goal);
    if (!result.measurement) {
        if (!result.whySkipped.empty()) json["skipped"] = QString::fromStdString(result.whySkipped);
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
    if (!row.method.empty()) addMethodFigures(json, measured);
    if (row.hasPhoto()) json["distinct_colors"] = static_cast<qint64>(measured.distinctColors);
    if (measured.peakDeviceBytes > 0) json["peak_device_bytes"] = static_cast<qint64>(measured.peakDeviceBytes);
    const std::optional<double> figure = measured.figure(row);
    if (row.job == Job::Streams) json["one_stream_ms"] = measured.otherMilliseconds;
    if (row.job == Job::VersusOpenCv && figure)
        json["peers"] = QJsonObject{{"opencv", QJsonObject{{"ms", measured.otherMilliseconds},
                                                           {"inertia", measured.openCvInertia},
                                                           {"speedup", *figure}}}};
    return json;
}

std::string textOf(const std::vector<BenchResult>& results) {
    TextRows rows{{"row", "median", "first pass", "last pass", "runs", "", "target", "goal", "wanted lead"}};
    std::string stages;
    std::set<std::string> reasons;
    for (const BenchResult& result : results) {
        rows.push_back(cellsOf(result));
        if (!result.measurement) reasons.insert(result.whySkipped);
        if (result.measurement && !result.row.method.empty()) stages += stagesLine(result.row, *result.measurement);
    }
    std::string text =
        aligned(rows, 1) + (stages.empty() ? "" : '\n' + stages) + "\nRuns of k-means make exactly " +
        std::to_string(bench::updates) +
        " updates and keep their frames. A photo is timed from host pixels to host labels.\n"
        "A preview finds the default palette of a photo that is on the backend, and fetches its labels.\n"
        "Other methods and maps are timed over all stages, and a mixture per step, on points that are on the backend.\n"
        "An l1 or l2 row makes a table's whole distance matrix, in the backend's memory or in pinned host memory.\n"
        "The cuda rows' targets and goals are for an NVIDIA H100; the cpu rows' for any CPU, with equal threads.\n";
    for (const std::string& reason : reasons) text += "Skipped: " + reason + '\n';
    return text;
}

} // namespace lloyd::cli
