#include "app/cli/command.h"

#include "app/cli/bench_report.h"
#include "app/compare/comparison.h"
#include "app/formats/table_reader.h"
#include "app/io/replacing.h"
#include "app/tables/table_writer.h"
#include "compute/open_backend.h"

namespace lloyd::cli {
namespace {

/// Whether each of the words in `filter` begins a word of `name`, so "dbscan" is not "hdbscan". One that ends in a
/// digit must be the whole word, so "k=6" is not "k=64".
bool matches(const QString& name, const QString& filter) {
    return std::ranges::all_of(filter.split(' ', Qt::SkipEmptyParts), [&](const QString& word) {
        return (' ' + name + ' ').contains(' ' + word + (word.back().isDigit() ? " " : ""), Qt::CaseInsensitive);
    });
}

std::string describe(const Backend& backend) {
    return backend.deviceName() + " (" + backend.details() + ")";
}

std::string namesOf(const std::vector<BenchResult>& results) {
    std::string lines;
    for (const BenchResult& result : results) lines += result.row.name() + '\n';
    return lines;
}

bool hasClearPixels(const LoadedImage& image) {
    return std::ranges::any_of(image.pixels(), [](Argb pixel) { return qAlpha(pixel) < 255; });
}

class BenchCommand : public Command {
public:
    std::string name() const override { return "bench"; }
    std::string summary() const override { return "Time the engine, beside its speed targets and cv::kmeans"; }

    std::vector<Option> options() override {
        return {
            {"--only", "TEXT", "Run the rows whose name has all these words, such as \"cuda 1Mx3\"", setText(m_only)},
            {"--image", "FILE", "A photo to scale for the photo rows (default: a generated one)", setText(m_image)},
            {"--map-data", "FILE", "A table for the umap and neighbors rows of its shape (default: generated)",
             setText(m_mapData)},
            {"--list", "", "Name the rows, and run none", [this](const std::string&) { m_list = true; }},
            {"--no-opencv", "", "Do not time cv::kmeans", [this](const std::string&) { m_setting.withOpenCv = false; }},
            {"--export", "DIR", "For one row, write its data, start and result as .npy, for other programs to match",
             setText(m_export)},
            {"--force", "", "Let --export replace other files of those names",
             [this](const std::string&) { m_replacing.anything = true; }}};
    }

    Report run(Context& context) override {
        std::vector<BenchResult> results = chosenRows(context.options().backend);
        if (!m_export.empty() && results.size() > 1)
            throw UsageError("--export takes one row: give its whole name to --only.");
        if (!m_export.empty()) checkExport();
        context.openTrace({m_image, m_mapData});
        m_setting.exports = !m_export.empty();
        m_setting.seed = context.options().seed;
        if (!m_image.empty())
            m_setting.photo = readImage(QString::fromStdString(m_image), context.pacer(), {.allFrames = false});
        if (!m_export.empty() && m_setting.photo && hasClearPixels(*m_setting.photo))
            throw Error("--export needs a photo without transparency.");
        if (!m_mapData.empty()) readMapData(context.pacer());
        Backend& best = context.backend();
        const auto cpu = openBackend(BackendChoice::Cpu).backend;

        for (BenchResult& result : results) {
            if (result.row.onGpu) result.whySkipped = context.whyNoGpu();
            if (m_list || !result.whySkipped.empty()) continue;
            context.begin(result.row.name());
            try {
                result.measurement = measure(result.row, result.row.onGpu ? best : *cpu, m_setting, context.pacer());
            } catch (const Error& error) {
                throw Error("In the row \"" + result.row.name() + "\": " + error.what() + " --only picks other rows.");
            }
            if (!m_export.empty()) exportArrays(result.row, *result.measurement, context);
        }

        Report report;
        TextRows setting;
        const auto add = [&](const char* key, const std::string& value) {
            report.json[key] = QString::fromStdString(value);
            setting.push_back({key, value});
        };
        if (context.onGpu()) add("gpu", describe(best));
        add("cpu", describe(*cpu));
        add("opencv", openCvDescription());
        add("photo", m_setting.photo ? m_image : "generated");
        add("map_data", m_setting.mapped ? m_mapData : "generated");
        QJsonArray rows;
        for (const BenchResult& result : results) rows.append(jsonOf(result));
        report.json["rows"] = rows;
        report.text = m_list ? namesOf(results) : aligned(setting, 2) + '\n' + textOf(results);
        return report;
    }

private:
    std::vector<BenchResult> chosenRows(BackendChoice backend) const {
        std::vector<BenchResult> results;
        std::string names;
        for (const bench::Row& row : bench::allRows()) {
            if (backend == (row.onGpu ? BackendChoice::Cpu : BackendChoice::Cuda)) continue;
            names += "\n  " + row.name();
            if (row.name() == m_only) return {{row}};
            if (matches(QString::fromStdString(row.name()), QString::fromStdString(m_only))) results.push_back({row});
        }
        if (results.empty()) throw UsageError("--only \"" + m_only + "\" matches none of the rows:" + names);
        return results;
    }

    void readMapData(Pacer& pacer) {
        const RowSource rows =
            readTable(QString::fromStdString(m_mapData), {.treatment = Treatment::AsIs}, pacer).source;
        const auto suits = [&](const bench::Row& row) {
            return row.job == bench::Job::Map && row.points == rows.rows && row.dimensions == rows.columns;
        };
        if (std::ranges::none_of(bench::allRows(), suits))
            throw UsageError("--map-data has the shape of no umap row. --list names them.");
        m_setting.mapped = rows;
    }

    QString exportPath(const QString& name) const { return QString::fromStdString(m_export) + '/' + name + ".npy"; }

    /// Refuses early to replace any file that is not a .npy array. `exportArrays` checks the arrays by their content.
    void checkExport() const {
        checkName(m_export, OutputKind::Folder);
        QStringList foreign;
        for (const char* name : {"data", "start", "result"})
            if (QFile file(exportPath(name)); m_replacing.protects(file.fileName()) &&
                                              !(file.open(QIODevice::ReadOnly) && file.read(6) == "\x93NUMPY"))
                foreign << file.fileName();
        m_replacing.refuse(foreign);
    }

    void exportArrays(const bench::Row& row, const bench::Measurement& measured, Context& context) const {
        if (measured.result.empty() && !measured.partition && row.job != bench::Job::Seeding) return;
        context.begin("Writing");
        makeFolder(QString::fromStdString(m_export));
        std::map<QString, OutputFile*> files;
        const auto open = [&](const QString& name) -> OutputFile& {
            OutputFile& file =
                context.openOutput(exportPath(name).toStdString(), OutputKind::Numbers, {m_image, m_mapData});
            files[exportPath(name)] = &file;
            return file;
        };
        const auto write = [&](const QString& name, const RowSource& rows, NumberType type) {
            writeTable(open(name), TableFormat::Npy, rows, type, context.pacer());
        };
        write("data", inputOf(row, m_setting, context.pacer()), NumberType::Float32);
        if (measured.partition)
            writeLabels(open("result"), TableFormat::Npy, *measured.partition, {row.count(), {}}, context.pacer());
        std::size_t width = row.isMatrix() ? row.count() : row.dimensions;
        if (row.job == bench::Job::MethodSteps) width = measured.result.size() / measured.clusters;
        if (row.job == bench::Job::Map) width = 2;
        if (row.job == bench::Job::Neighbors) width = row.k;
        if (!measured.start.empty()) write("start", rowsOf({std::span(measured.start), width}), NumberType::Float64);
        if (!measured.result.empty()) write("result", rowsOf({std::span(measured.result), width}), NumberType::Float64);
        QStringList taken;
        for (const auto& [path, file] : files)
            if (m_replacing.forbids(path, *file, context.pacer())) taken << path;
        m_replacing.refuse(taken);
        context.commitOutputs();
    }

    std::string m_only, m_image, m_mapData, m_export;
    bool m_list = false;
    Replacing m_replacing = Replacing::byForce(false);
    bench::Setting m_setting;
};

} // namespace

std::unique_ptr<Command> makeBenchCommand() {
    return std::make_unique<BenchCommand>();
}

} // namespace lloyd::cli
