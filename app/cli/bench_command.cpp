#include "app/cli/command.h"

#include "app/cli/bench_report.h"

namespace lloyd::cli {
namespace {

/// Whether each of the words in `filter` is in `name`, as a whole word if it ends in a digit: "k=6" is not "k=64".
bool matches(const QString& name, const QString& filter) {
    return std::ranges::all_of(filter.split(' ', Qt::SkipEmptyParts), [&](const QString& word) {
        return (' ' + name + ' ').contains(word.back().isDigit() ? ' ' + word + ' ' : word, Qt::CaseInsensitive);
    });
}

std::string describe(const Backend& backend) {
    return backend.deviceName() + " (" + backend.details() + ")";
}

class BenchCommand : public Command {
public:
    std::string name() const override { return "bench"; }
    std::string summary() const override { return "Time the engine, beside its speed targets and cv::kmeans"; }

    std::vector<Option> options() override {
        return {
            {"--only", "TEXT", "Run the rows whose name has all these words, such as \"cuda 1Mx3\"", setText(m_only)},
            {"--image", "FILE", "A photo to scale for the photo rows (default: a generated one)", setText(m_image)}};
    }

    Report run(Session& session) override {
        std::vector<BenchResult> results = chosenRows(session.options().backend);
        std::optional<LoadedImage> photo;
        if (!m_image.empty()) photo = readImage(QString::fromStdString(m_image), session.pacer());
        const OpenedBackend best = openBackend(session.options().backend);
        const OpenedBackend cpu = openBackend(BackendChoice::Cpu);

        for (BenchResult& result : results) {
            if (result.row.onGpu && !best.whyNoGpu.empty()) {
                result.whySkipped = best.whyNoGpu;
                continue;
            }
            session.begin(result.row.name());
            try {
                result.measurement = measure(result.row, *(result.row.onGpu ? best : cpu).backend, photo,
                                             session.options().seed, session.pacer());
            } catch (const Error& error) {
                throw Error("In the row \"" + result.row.name() + "\": " + error.what() + " --only picks other rows.");
            }
        }

        Report report;
        TextRows setting;
        const auto add = [&](const char* key, const std::string& value) {
            report.json[key] = QString::fromStdString(value);
            setting.push_back({key, value});
        };
        if (best.backend->name() == "cuda") add("gpu", describe(*best.backend));
        add("cpu", describe(*cpu.backend));
        add("opencv", openCvDescription());
        add("photo", photo ? m_image : "generated");
        QJsonArray rows;
        for (const BenchResult& result : results) rows.append(jsonOf(result));
        report.json["rows"] = rows;
        report.text = aligned(setting, 2) + '\n' + textOf(results);
        return report;
    }

private:
    std::vector<BenchResult> chosenRows(BackendChoice backend) const {
        std::vector<BenchResult> results;
        std::string names;
        for (const bench::Row& row : bench::allRows()) {
            if (backend == (row.onGpu ? BackendChoice::Cpu : BackendChoice::Cuda)) continue;
            names += "\n  " + row.name();
            if (matches(QString::fromStdString(row.name()), QString::fromStdString(m_only))) results.push_back({row});
        }
        if (results.empty()) throw UsageError("--only \"" + m_only + "\" matches none of the rows:" + names);
        return results;
    }

    std::string m_only, m_image;
};

} // namespace

std::unique_ptr<Command> makeBenchCommand() {
    return std::make_unique<BenchCommand>();
}

} // namespace lloyd::cli
