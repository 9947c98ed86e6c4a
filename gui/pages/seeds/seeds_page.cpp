#include "gui/pages/seeds/seeds_page.h"

#include "app/io/number_text.h"
#include "gui/paint/dot_plot.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/result_picker.h"

#include <QLabel>
#include <QPushButton>

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

QString nameOf(Seeding method) {
    if (method == Seeding::Random) return "Random";
    return method == Seeding::Textbook ? "Textbook k-means++" : "Greedy k-means++";
}

int rowOf(const SeedResult& result) {
    return static_cast<int>(std::ranges::find(SeedSurvey::methods, result.seeding) - SeedSurvey::methods.begin());
}

double lowestInertia(const SeedSurvey& survey) {
    return survey.results().empty() ? 0 : std::ranges::min(survey.results(), {}, &SeedResult::inertia).inertia;
}

bool isPoor(const SeedResult& result, double lowest) {
    return result.inertia > lowest * 1.001;
}

/// `values` must be in order, and not empty.
double median(const std::vector<double>& values) {
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

class SeedCharts : public ResultPicker {
public:
    explicit SeedCharts(const SeedSurvey& survey) : ResultPicker("Seeds"), m_survey(&survey) {}

    int indexAt(QPointF position) const override {
        return std::max(inertiaPlot().indexAt(position), iterationsPlot().indexAt(position));
    }

private:
    std::vector<int> order() const override {
        const std::vector<SeedResult>& results = m_survey->results();
        std::vector<int> indices(results.size());
        std::iota(indices.begin(), indices.end(), 0);
        std::ranges::stable_sort(indices, {}, [&](int i) { return std::pair(rowOf(results[i]), results[i].inertia); });
        return indices;
    }

    QString describe(int index) const override {
        const SeedResult& result = m_survey->results()[index];
        return QString("%1, seed %2: %3 after %4")
            .arg(nameOf(result.seeding), QString::number(result.seed), formatNumber(result.inertia, 6),
                 formatCount(result.iterations, "iteration"));
    }

    void paint(QPainter& painter) const override {
        if (!m_survey->subject()) return;
        inertiaPlot().paint(painter, "Final inertia, " + m_survey->subject()->squaredUnit(), reading(), chosen());
        iterationsPlot().paint(painter, "Iterations", {}, chosen());
    }

    DotPlot inertiaPlot() const { return plotOf(&SeedResult::inertia, chartAreas()[0]); }
    DotPlot iterationsPlot() const { return plotOf(&SeedResult::iterations, chartAreas()[1]); }

    template <typename T>
    DotPlot plotOf(T SeedResult::* measure, const QRectF& area) const {
        const double lowest = lowestInertia(*m_survey);
        std::vector<DotPlot::Value> values;
        std::array<std::vector<double>, SeedSurvey::methods.size()> rows;
        for (const SeedResult& result : m_survey->results()) {
            values.push_back({rowOf(result), static_cast<double>(result.*measure), isPoor(result, lowest)});
            rows[rowOf(result)].push_back(result.*measure);
        }
        QStringList captions;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            captions << nameOf(SeedSurvey::methods[row]);
            if (rows[row].empty()) continue;
            std::ranges::sort(rows[row]);
            captions.last() += QString(": median %1, worst %2")
                                   .arg(formatNumber(median(rows[row]), 5), formatNumber(rows[row].back(), 5));
        }
        return {area, captions, values, std::is_integral_v<T>, theme()};
    }

    const SeedSurvey* m_survey;
};

} // namespace

SeedsPage::SeedsPage(PageContext& context)
    : SurveyPage(context, {.id = "seeds",
                           .title = "S&eeds",
                           .key = Qt::CTRL | Qt::Key_4,
                           .toolTip = "How much the result depends on the start, over 100 seeds.",
                           .followsRun = false}),
      m_survey(context.document) {
    QBoxLayout* controls = build(m_survey, new SeedCharts(m_survey));
    QLabel* hint = makeTextLabel("seeds hint");
    hint->setText("Each dot is a run. Click one, or use the arrow keys and Enter, to open it.");
    auto* again = new QPushButton("Try Again");
    again->setToolTip("Tries the seeds again, with the k and the limits that are set now.");
    connect(again, &QPushButton::clicked, this, &SeedsPage::start);
    controls->addWidget(hint, 1);
    controls->addWidget(again);
}

void SeedsPage::addActions(Commands& commands) {
    addStartAction(commands, "Try 100 &Seeds", Qt::CTRL | Qt::Key_T,
                   "Runs from 100 random starts and from 100 by each form of k-means++, and shows how they end.");
}

QString SeedsPage::conclusion() const {
    const std::vector<SeedResult>& results = m_survey.results();
    if (results.empty()) return m_survey.busy() ? "Trying the first seed…" : "No seed has been tried.";
    const double best = lowestInertia(m_survey);
    QStringList shares;
    for (const Seeding method : SeedSurvey::methods) {
        const auto good = [&](const SeedResult& each) { return each.seeding == method && !isPoor(each, best); };
        shares << QString("%1 in %2 of %3")
                      .arg(nameOf(method).toLower())
                      .arg(std::ranges::count_if(results, good))
                      .arg(std::ranges::count(results, method, &SeedResult::seeding));
    }
    return QString("With k = %1 the lowest inertia found is %2.\nRuns that end within 0.1% of it (blue): %3.")
        .arg(QString::number(m_survey.settings().k()), formatNumber(best, 6), shares.join(", "));
}

} // namespace lloyd
