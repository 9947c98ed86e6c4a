#include "app/cli/command.h"

#include "app/cli/method_options.h"
#include "app/cli/table_input.h"
#include "app/cli/table_report.h"
#include "compute/core/limits.h"
#include "compute/core/text.h"
#include "compute/methods/kmeans/kmeans.h"
#include "compute/methods/kmeans/run_memory.h"
#include "compute/methods/kmeans/sweep.h"

namespace lloyd::cli {
namespace {

Report reportOf(const Sweep& result, const PointsInfo& info, const Backend& backend) {
    const SweepEntry* best = result.suggestion();
    QJsonArray entries;
    TextRows rows{{"k", "inertia", "silhouette", "iterations", ""}};
    for (const SweepEntry& entry : result.entries) {
        entries.append(QJsonObject{{"k", entry.k},
                                   {"inertia", entry.inertia},
                                   {"silhouette", entry.silhouette ? QJsonValue(*entry.silhouette) : QJsonValue()},
                                   {"iterations", entry.iterations}});
        rows.push_back({std::to_string(entry.k), rounded(entry.inertia, 8),
                        entry.silhouette ? rounded(*entry.silhouette, 4) : "-", std::to_string(entry.iterations),
                        &entry == best ? "<- suggested" : ""});
    }
    return {{{"n", static_cast<qint64>(info.rows)},
             {"d", static_cast<qint64>(info.columns)},
             {"backend", QString::fromStdString(backend.name())},
             {"results", entries},
             {"suggested_k", best ? QJsonValue(best->k) : QJsonValue()},
             {"silhouette_points", static_cast<qint64>(result.silhouettePoints)},
             {"silhouette_sampled", result.sampled}},
            aligned(rows, 0)};
}

class SweepCommand : public Command {
public:
    std::string name() const override { return "sweep"; }
    std::string summary() const override { return "Compare inertia and silhouette over a range of k"; }

    std::vector<Option> options() override {
        std::vector<Option> all = m_clustering.around(m_table.before({}));
        all.front() = {"-k", "FROM:TO", "The range of k, both ends included",
                       [this](const std::string& text) { setRange(text); }, true};
        return all;
    }

    Report run(Context& context) override {
        const Settings settings = m_clustering.settings(context);
        if (!m_clustering.startFile().empty())
            throw UsageError("--init takes kmeans++, random or textbook here: a file of centroids suits one k alone.");
        context.openTrace({m_table.path()});
        const TableInput::Loaded input = m_table.load(context, settings);
        requireRunMemory(input.dataset->info(), m_to, context.onGpu());
        const auto points = context.backend().load(input.dataset, context.pacer());
        const auto announce = [&](int k) { context.begin("k = " + std::to_string(k) + " of " + std::to_string(m_to)); };
        announce(m_from);
        const Sweep result = sweep(
            *points, planOf(settings), m_from, m_to, context.pacer(),
            [&](const Sweep& part) { announce(part.entries.back().k + 1); },
            [&](Plan& plan) {
                Settings each = settings;
                each.setK(plan.k);
                m_clustering.chooseEffort(each, points->info());
                plan = planOf(each);
            });

        if (const int reached = m_from + static_cast<int>(result.entries.size()); reached <= m_to)
            context.note(
                {"The data has fewer than " + counted(reached, "distinct point") + ", so the range ends before that."});
        context.note(result.caveats());
        Report report = reportOf(result, points->info(), context.backend());
        addStreamed(report, points->streamed());
        addTableKeys(report.json, input.table);
        report.text = shapeOf(input.table) + ".\n\n" + report.text;
        return report;
    }

private:
    void setRange(const std::string& text) {
        const std::size_t colon = text.find(':');
        if (colon == std::string::npos) throw UsageError("takes a range such as 2:10, not \"" + text + "\".");
        m_from = static_cast<int>(parseWhole(text.substr(0, colon), 1, maxClusters));
        m_to = static_cast<int>(parseWhole(text.substr(colon + 1), m_from, maxClusters));
        m_clustering.give("k", std::to_string(m_to));
    }

    TableInput m_table;
    MethodOptions m_clustering{{&kMeans()}, MethodOptions::Input::Table};
    int m_from = 0, m_to = 0;
};

} // namespace

std::unique_ptr<Command> makeSweepCommand() {
    return std::make_unique<SweepCommand>();
}

} // namespace lloyd::cli
