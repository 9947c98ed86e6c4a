#include "app/cli/command.h"

#include "app/cli/distances_report.h"
#include "app/cli/table_input.h"
#include "app/cli/table_report.h"
#include "app/distances/matrix_writer.h"
#include "app/distances/metric_names.h"
#include "app/distances/neighbor_writer.h"
#include "app/formats/second_table.h"
#include "compute/core/limits.h"
#include "compute/core/text.h"
#include "compute/neighbors/exact_row.h"

namespace lloyd::cli {
namespace {

class DistancesCommand : public Command {
public:
    std::string name() const override { return "distances"; }
    std::string summary() const override { return "Measure all pairs of rows, or find each row's nearest neighbours"; }

    std::vector<Option> options() override {
        return m_table.before(
            {{"OTHER", "FILE", "A second table, whose rows make the matrix's columns (default: TABLE itself)",
              setText(m_other)},
             {"--metric", metricNames().join('|').toStdString(), "What to measure (default l2, the Euclidean distance)",
              setChoice(m_metric, metricNames())},
             {"-o,--output", "OUT", "Write the matrix, or the neighbours: .npy, .csv or .tsv", setText(m_output)},
             {"--neighbors", "N", "Find each row's N nearest rows, in place of the matrix",
              setWhole(m_neighbors, 1, maxRows)}},
            TableInput::Columns::InOwnUnits);
    }

    Report run(Context& context) override {
        const std::vector inputs{m_table.path(), m_other};
        context.openTrace(inputs);
        OutputFile* file = context.openOutputIfNamed(m_output, OutputKind::Numbers, inputs);

        Pacer& pacer = context.pacer();
        Stopwatch watch(pacer);
        const Table first = m_table.read(context);
        const std::optional<Table> second = readOther(context, first);
        Phases phases{{"read", watch.lap()}};

        context.begin();
        const PairTables tables(first.source, second ? std::optional(second->source) : std::nullopt, m_metric, pacer);
        context.note(tables.notes());
        if (m_neighbors > 0) checkNeighborCount(tables, m_neighbors);
        phases.emplace_back("preparation", watch.lap());

        Backend& backend = context.backend();
        watch.lap();
        const auto pairs = backend.loadPairs(tables, pacer);
        phases.emplace_back("upload", watch.lap());
        pacer.report(Phase::Distances);
        const MatrixRows rows{first.rowMap, (second ? *second : first).rowMap};
        Report report =
            m_neighbors > 0 ? neighborsOf(*pairs, rows, file, context) : matrixOf(*pairs, rows, file, pacer);
        context.commitOutputs();
        phases.emplace_back("distances", watch.lap());

        describe(report, first, second ? &*second : nullptr, backend);
        if (file) addOutput(report, rows);
        addTimings(report, phases);
        return report;
    }

private:
    TableFormat format() const { return tableFormatOf(QString::fromStdString(m_output)); }

    std::optional<Table> readOther(Context& context, const Table& first) const {
        if (m_other.empty()) return std::nullopt;
        Table table = readSecondTable(QString::fromStdString(m_other), first, m_table.options(), context.pacer());
        table.cells = nullptr;
        for (const std::string& note : table.notes) context.note({"In \"" + m_other + "\": " + note});
        return table;
    }

    Report matrixOf(Pairs& pairs, const MatrixRows& rows, OutputFile* file, Pacer& pacer) const {
        PairSummary summary(pairs.tables());
        const auto add = [&](const Tile& tile, std::span<const float> cells) { summary.add(tile, cells); };
        if (file)
            writeMatrix(*file, format(), pairs, rows, pacer, add);
        else
            forMendedTiles(pairs, add, pacer, CellsRead::EachPairOnce);
        return reportOf(summary, rows, m_metric);
    }

    Report neighborsOf(Pairs& pairs, const MatrixRows& rows, OutputFile* file, Context& context) const {
        NeighborReport found(rows, m_neighbors, !file && context.options().json);
        const auto add = [&](std::size_t, std::span<const Neighbor> band) { found.add(band); };
        if (file)
            writeNeighbors(*file, format(), pairs, m_neighbors, rows, context.pacer(), add);
        else
            findNeighbors(pairs, m_neighbors, add, context.pacer());
        return found.report();
    }

    /// Adds the inputs, the metric and the device to `report`, ahead of its figures.
    void describe(Report& report, const Table& first, const Table* second, const Backend& backend) const {
        report.json["n"] = static_cast<qint64>(first.source.rows);
        report.json["m"] = static_cast<qint64>((second ? *second : first).source.rows);
        report.json["d"] = static_cast<qint64>(first.source.columns);
        report.json["metric"] = metricNames().at(static_cast<int>(m_metric));
        report.json["backend"] = QString::fromStdString(backend.name());
        report.json["device"] = QString::fromStdString(backend.deviceName());
        addTableKeys(report.json, first);
        std::string compared = " among " + shapeOf(first);
        if (second) {
            report.json["other_columns"] = jsonArray(second->usedNames());
            report.json["other_rows_left_out"] = static_cast<qint64>(second->rowMap.leftOut().size());
            compared = " between " + shapeOf(first) + " and " + counted(second->source.rows, "row") + " of " + m_other;
        }
        report.text = titleOf(m_metric) + compared + ", on " + backend.deviceName() + " (" + backend.name() + ").\n\n" +
                      report.text + '\n';
    }

    void addOutput(Report& report, const MatrixRows& rows) const {
        const std::size_t height = rows.first.inputRows();
        const bool gaps = !rows.first.leftOut().empty() || (m_neighbors == 0 && !rows.second.leftOut().empty());
        report.json["output"] = QString::fromStdString(m_output);
        report.text += "Wrote " +
                       (m_neighbors > 0 ? counted(m_neighbors, "neighbour") + " for each of " + counted(height, "row")
                                        : grouped(height) + " × " + grouped(rows.second.inputRows()) + " cells") +
                       " to " + m_output + (gaps ? ", with NaN for the rows left out.\n" : ".\n");
    }

    TableInput m_table;
    std::string m_other, m_output;
    Metric m_metric = Metric::Euclidean;
    std::size_t m_neighbors = 0; ///< 0 until given.
};

} // namespace

std::unique_ptr<Command> makeDistancesCommand() {
    return std::make_unique<DistancesCommand>();
}

} // namespace lloyd::cli
