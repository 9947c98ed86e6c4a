#include "app/cli/clustering_report.h"

#include "app/tables/prepare/cell_values.h"
#include "compute/core/text.h"

namespace lloyd::cli {

Report reportOf(const Method& method, const Outcome& outcome, std::size_t n, const PointsInfo& info,
                const Backend& backend, const OuterTimings& outer, const Table* table) {
    constexpr std::array unitWords{"", " in z-scores", " square metres"};
    const RunSummary& summary = outcome.summary;
    Report report;
    report.json = {{"n", static_cast<qint64>(n)},
                   {"d", static_cast<qint64>(info.columns)},
                   {"k", outcome.last.shown->count()},
                   {"method", QString::fromStdString(method.id)},
                   {"noise", outcome.last.noise},
                   {"backend", QString::fromStdString(backend.name())},
                   {"device", QString::fromStdString(backend.deviceName())},
                   {"iterations", summary.iterations},
                   {"converged", summary.converged},
                   {"sizes", jsonArray(outcome.last.sizes)}};
    if (method.hasCenters) {
        const std::vector<double> centroids = info.toUser(outcome.last.shown->centers);
        report.json["centroids"] = table ? jsonRows(table->features.toUser(centroids), table->features.userColumns())
                                         : jsonRows(centroids, info.columns);
    }
    report.text = "Clustered by " + method.name;
    if (method.iterates())
        report.text = (summary.converged ? "Converged after " : "Stopped without converging after ") +
                      counted(static_cast<std::uint64_t>(summary.iterations), "iteration");
    if (const Method::Objective& objective = method.objective; !objective.key.empty()) {
        report.json[QString::fromStdString(objective.key)] = summary.objective;
        report.text += " with " + QString::fromStdString(objective.name).toLower().toStdString() + " " +
                       rounded(summary.objective, 8) +
                       (table && objective.squaredUnits ? unitWords[static_cast<int>(table->preparation.unit)] : "");
    }
    report.text += ", on " + backend.deviceName() + " (" + backend.name() + ").\n";

    QStringList figures;
    for (const Figure& figure : summary.figures) {
        report.json[QString::fromStdString(figure.key)] = figure.value;
        figures << QString::fromStdString(figure.name + ": " + rounded(figure.value, 8));
    }
    if (!figures.isEmpty()) report.text += figures.join("; ").toStdString() + ".\n";

    Phases phases{{"read", outer.read}};
    if (outer.map > 0) phases.emplace_back("map", outer.map);
    for (const auto& [name, milliseconds] : summary.phases())
        phases.emplace_back(QString(name).toLower().toStdString(), milliseconds);
    phases.back().second += outer.download;
    phases.emplace_back("write", outer.write);
    addTimings(report, phases);
    return report;
}

std::string clusterTable(const std::vector<std::string>& heading, std::size_t clusters,
                         const std::function<std::vector<std::string>(std::size_t)>& cellsOf) {
    constexpr std::size_t most = 20;
    TextRows rows{heading};
    for (std::size_t index = 0; index < std::min(most, clusters); ++index) rows.push_back(cellsOf(index));
    return '\n' + aligned(rows, 0) +
           (clusters > most ? "and " + grouped(clusters - most) + " more; --json lists them all.\n" : "");
}

void addClusterNames(Report& report, const std::vector<std::string>& names) {
    if (names.empty()) return;
    report.json["cluster_names"] = jsonArray(names);
    TextRows rows{{"cluster", "name"}};
    for (std::size_t index = 0; index < names.size(); ++index)
        if (!names[index].empty()) rows.push_back({std::to_string(index), names[index]});
    report.text += '\n' + aligned(rows, 2);
}

std::string noiseLine(double rows) {
    return rows > 0 ? "Noise, in no cluster: " + counted(std::llround(rows), "row") + ".\n" : "";
}

std::string centroidTable(const Table& table, std::span<const double> features, std::span<const double> sizes) {
    const std::vector<std::string> names = features.empty() ? std::vector<std::string>() : table.centroidNames();
    const std::vector<double> centroids = table.features.toUser(features);
    constexpr std::size_t mostColumns = 8;
    const std::size_t shown = std::min(names.size(), mostColumns);
    std::vector<std::string> heading{"cluster", "rows"};
    heading.insert(heading.end(), names.begin(), names.begin() + static_cast<std::ptrdiff_t>(shown));
    if (shown < names.size()) heading.emplace_back("...");
    return clusterTable(heading, sizes.size(), [&](std::size_t index) {
        std::vector<std::string> cells{std::to_string(index), grouped(static_cast<std::uint64_t>(sizes[index]))};
        for (std::size_t j = 0; j < shown; ++j) {
            const double value = centroids[index * names.size() + j];
            const Coding& coding = table.codingOf(j);
            if (coding.form == Coding::Form::Time)
                cells.push_back(shortTimeText(value, coding));
            else if (coding.form == Coding::Form::Levels || coding.form == Coding::Form::Boolean)
                cells.push_back(rounded(std::abs(std::round(value * 1000)) / 10, 4) + '%');
            else
                cells.push_back(rounded(value, coding.isPlace() ? 8 : 6));
        }
        return cells;
    });
}

} // namespace lloyd::cli
