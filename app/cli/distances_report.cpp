#include "app/cli/distances_report.h"

#include "compute/core/limits.h"
#include "compute/core/text.h"

namespace lloyd::cli {
namespace {

constexpr std::size_t shownRows = 10, shownNeighbors = 5;
constexpr int floatDigits = 7;

} // namespace

Report reportOf(const PairSummary& summary, const MatrixRows& rows, Metric metric) {
    Report report{{{"pairs", static_cast<qint64>(summary.pairs)}, {"sum", summary.sum}}, {}};
    if (summary.pairs == 0) {
        for (const char* key : {"mean", "min", "min_at", "max", "max_at"}) report.json[key] = QJsonValue();
        report.text = "One row makes no pair.\n";
        return report;
    }
    const double mean = summary.sum / static_cast<double>(summary.pairs);
    report.json["mean"] = mean;
    TextRows lines{{"pairs", grouped(summary.pairs)},
                   {"sum", rounded(summary.sum, floatDigits)},
                   {"mean", rounded(mean, floatDigits)}};
    const auto add = [&](const QString& key, const char* name, const PairSummary::Extreme& extreme) {
        const std::size_t row = rows.first.inputRow(extreme.row), column = rows.second.inputRow(extreme.column);
        report.json[key] = extreme.value;
        report.json[key + "_at"] = QJsonArray{static_cast<qint64>(row), static_cast<qint64>(column)};
        lines.push_back(
            {name, rounded(extreme.value, floatDigits), "rows " + grouped(row + 1) + " and " + grouped(column + 1)});
    };
    add("min", metric == Metric::Dot ? "least" : "nearest", summary.least);
    add("max", metric == Metric::Dot ? "greatest" : "farthest", summary.greatest);
    report.text = aligned(lines, 3);
    return report;
}

NeighborReport::NeighborReport(const MatrixRows& rows, std::size_t count, bool listAll)
    : m_rows(rows), m_count(count), m_listAll(listAll) {
    constexpr double bytesEach = 160; // For `m_kept`, the JSON document and the copies of its text.
    if (listAll)
        requireHostMemory(static_cast<double>(rows.first.inputRows()) * static_cast<double>(count) * bytesEach,
                          "a list of all neighbours in the JSON, which -o would avoid");
}

void NeighborReport::add(std::span<const Neighbor> band) {
    if (m_listAll || m_kept.size() < shownRows * m_count) m_kept.insert(m_kept.end(), band.begin(), band.end());
}

Report NeighborReport::report() const {
    Report report{{{"neighbor_count", static_cast<qint64>(m_count)}}, firstRows()};
    if (m_listAll) addLists(report.json);
    return report;
}

std::span<const Neighbor> NeighborReport::neighborsOf(std::size_t inputRow) const {
    const std::optional<std::size_t> row = m_rows.first.clusteredRow(inputRow);
    return row ? std::span(m_kept).subspan(*row * m_count, m_count) : std::span<const Neighbor>();
}

void NeighborReport::addLists(QJsonObject& json) const {
    QJsonArray allRows, allDistances;
    for (std::size_t inputRow = 0; inputRow < m_rows.first.inputRows(); ++inputRow) {
        QJsonArray rows, distances;
        for (const Neighbor& neighbor : neighborsOf(inputRow)) {
            rows.append(static_cast<qint64>(m_rows.second.inputRow(neighbor.row)));
            distances.append(neighbor.distance);
        }
        allRows.append(rows);
        allDistances.append(distances);
    }
    json["neighbors"] = allRows;
    json["distances"] = allDistances;
}

std::string NeighborReport::firstRows() const {
    const std::size_t rows = m_rows.first.inputRows();
    TextRows lines{{"row", "nearest rows"}};
    for (std::size_t inputRow = 0; inputRow < std::min(rows, shownRows); ++inputRow) {
        const std::span<const Neighbor> neighbors = neighborsOf(inputRow);
        std::vector<std::string>& cells = lines.emplace_back(1, grouped(inputRow + 1));
        if (neighbors.empty()) cells.emplace_back("left out");
        for (const Neighbor& neighbor : neighbors.first(std::min(neighbors.size(), shownNeighbors)))
            cells.push_back(grouped(m_rows.second.inputRow(neighbor.row) + 1) + " (" + rounded(neighbor.distance, 5) +
                            ")");
        if (neighbors.size() > shownNeighbors) cells.emplace_back("...");
    }
    return aligned(lines, 2 + shownNeighbors) +
           (rows > shownRows ? "and " + counted(rows - shownRows, "more row") + ".\n" : "") +
           "Rows count from 1 here, and from 0 in what -o and --json give, which is all of them.\n";
}

} // namespace lloyd::cli
