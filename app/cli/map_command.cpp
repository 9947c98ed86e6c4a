#include "app/cli/command.h"

#include "app/cli/map_options.h"
#include "app/cli/table_input.h"
#include "app/cli/table_report.h"
#include "app/scenes/map_json.h"
#include "app/tables/table_writer.h"

namespace lloyd::cli {
namespace {

/// A place for each input row, which is NaN for a row that was left out.
RowSource placesOf(const NeighborMap& map, const RowMap& rows) {
    const auto read = [&](std::size_t first, std::size_t count, double* out) {
        for (std::size_t input = first; input < first + count; ++input) {
            const std::optional<std::size_t> row = rows.clusteredRow(input);
            for (const std::size_t axis : {0, 1}) *out++ = row ? map.coordinates[2 * *row + axis] : NAN;
        }
    };
    return {.rows = rows.inputRows(), .columns = 2, .read = read, .columnNames = {"map_1", "map_2"}};
}

class MapCommand : public Command {
public:
    std::string name() const override { return "map"; }
    std::string summary() const override {
        return "Place the rows of a table on a 2-D map that keeps neighbours together (UMAP)";
    }

    std::vector<Option> options() override {
        std::vector<Option> own = mapOptions(m_settings);
        own.insert(own.begin(), {"-o,--output", "OUT", "Write each row's two coordinates, as .npy or .csv",
                                 setText(m_output), true});
        own.push_back({"--metric", "l2|cosine", "Compare rows by distance or by direction (default l2)",
                       setMapMetric(m_settings)});
        return m_table.before(own);
    }

    Report run(Context& context) override {
        m_settings.seed = context.options().seed;
        context.openTrace({m_table.path()});
        OutputFile& file = context.openOutput(m_output, OutputKind::Numbers, {m_table.path()});

        Pacer& pacer = context.pacer();
        const TableInput::Loaded input = m_table.load(context, m_settings.cosine);
        const auto points = context.backend().load(input.dataset, pacer);
        const NeighborMap map = makeMap(*points, m_settings, pacer);
        context.note(map.notes);

        context.begin("Writing");
        Stopwatch watch(pacer);
        writeTable(file, tableFormatOf(QString::fromStdString(m_output)), placesOf(map, input.table.rowMap),
                   NumberType::Float32, pacer);
        context.commitOutputs();

        const Backend& backend = context.backend();
        Report report{mapToJson(m_settings), "Mapped " + shapeOf(input.table) + ", on " + backend.deviceName() + " (" +
                                                 backend.name() + ").\n" + mapCaveat + '\n'};
        report.json["n"] = static_cast<qint64>(points->info().rows);
        report.json["epochs"] = map.epochs;
        report.json["exact_neighbors"] = map.exact;
        report.json["caveat"] = mapCaveat;
        report.json["backend"] = QString::fromStdString(backend.name());
        report.json["device"] = QString::fromStdString(backend.deviceName());
        addTableKeys(report.json, input.table);
        const Timings loading = points->loadTimings();
        Phases phases{
            {"read", input.readMilliseconds}, {"preparation", loading.preparation}, {"upload", loading.upload}};
        for (const auto& [stage, milliseconds] : map.stages)
            phases.emplace_back(QString(stage).toLower().toStdString(), milliseconds);
        phases.emplace_back("write", watch.lap());
        addTimings(report, phases);
        return report;
    }

private:
    TableInput m_table;
    MapSettings m_settings;
    std::string m_output;
};

} // namespace

std::unique_ptr<Command> makeMapCommand() {
    return std::make_unique<MapCommand>();
}

} // namespace lloyd::cli
