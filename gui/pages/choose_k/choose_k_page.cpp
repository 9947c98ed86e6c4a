#include "gui/pages/choose_k/choose_k_page.h"

#include "app/io/number_text.h"
#include "compute/core/limits.h"
#include "gui/paint/chart.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/result_picker.h"

#include <QLabel>
#include <QPushButton>

#include <cmath>
#include <numeric>

namespace lloyd {
namespace {

constexpr int usualGreatestK = 12;

class SweepCharts : public ResultPicker {
public:
    explicit SweepCharts(const KSurvey& survey) : ResultPicker("Choose k"), m_survey(&survey) {}

    int indexAt(QPointF position) const override {
        return chartIndexAt(position.x(), chartAreas()[0], charts()[0], theme());
    }

private:
    const std::vector<SweepEntry>& entries() const { return m_survey->result().entries; }

    std::vector<int> order() const override {
        std::vector<int> indices(m_survey->done());
        std::iota(indices.begin(), indices.end(), 0);
        return indices;
    }

    QString describe(int index) const override {
        if (m_survey->isOfMixtures()) {
            const BicEntry& entry = m_survey->mixtures().entries[index];
            return QString("k = %1: BIC %2, mean log-likelihood %3")
                .arg(QString::number(entry.k), formatNumber(entry.bic, 8), formatNumber(entry.logLikelihood, 6));
        }
        const SweepEntry& entry = entries()[index];
        return QString("k = %1: inertia %2").arg(QString::number(entry.k), formatNumber(entry.inertia, 6)) +
               (entry.silhouette ? ", silhouette " + formatNumber(*entry.silhouette, 3) : "");
    }

    void paint(QPainter& painter) const override {
        const std::array<Chart, 2> both = charts();
        for (std::size_t i = 0; i < both.size(); ++i) paintChart(painter, chartAreas()[i], both[i], theme());
    }

    std::array<Chart, 2> charts() const {
        if (!m_survey->subject()) return {};
        Chart upper{.title = {},
                    .style = Chart::Style::Dots,
                    .current = chosen(),
                    .axisName = "k",
                    .first = m_survey->fromK(),
                    .leastSlots = m_survey->count()};
        if (const SweepEntry* best = m_survey->result().suggestion()) upper.suggested = best->k - upper.first;
        if (const BicEntry* best = m_survey->mixtures().suggestion()) upper.suggested = best->k - upper.first;
        Chart lower = upper;
        upper.reading = reading();
        if (m_survey->isOfMixtures()) {
            upper.title = "BIC: lower is better";
            lower.title = "Mean log-likelihood: more components nearly always raise it";
        } else {
            upper.title = "Inertia, " + m_survey->subject()->squaredUnit() + ": look for the elbow";
            lower.title = "Mean silhouette: near 1 where clusters are tight and far apart";
        }
        for (const SweepEntry& entry : entries()) {
            upper.values.push_back(entry.inertia);
            lower.values.push_back(entry.silhouette.value_or(NAN));
        }
        for (const BicEntry& entry : m_survey->mixtures().entries) {
            upper.values.push_back(entry.bic);
            lower.values.push_back(entry.logLikelihood);
        }
        return {upper, lower};
    }

    const KSurvey* m_survey;
};

} // namespace

ChooseKPage::ChooseKPage(PageContext& context)
    : SurveyPage(context, {.id = "choose-k",
                           .title = "Choose &k",
                           .key = Qt::CTRL | Qt::Key_5,
                           .toolTip = "Inertia and silhouette, or a mixture's BIC, over a range of k.",
                           .followsRun = false}),
      m_survey(context.document),
      m_from(makeSpinBox(1, maxClusters)),
      m_to(makeSpinBox(1, maxClusters)),
      m_starts(makeSpinBox(0, 100)) {
    QBoxLayout* controls = build(m_survey, new SweepCharts(m_survey));
    const auto addBox = [&](QSpinBox* box, int value, const QString& label, const QString& name, const QString& tip) {
        box->setValue(value);
        box->setAccessibleName(name);
        box->setToolTip(tip);
        controls->addWidget(new QLabel(label));
        controls->addWidget(box);
        connect(box, &QSpinBox::valueChanged, this, [this, box](int typed) {
            // The other end of the range moves if the two would cross.
            QSpinBox* other = box == m_from ? m_to : m_from;
            const QSignalBlocker quiet(other);
            if (m_from->value() > m_to->value()) other->setValue(typed);
            start();
        });
    };
    addBox(m_from, 1, "k from", "Least k", "The first k to try. One cluster has an inertia, but no silhouette.");
    addBox(m_to, usualGreatestK, "to", "Greatest k", "The last k to try.");
    m_starts->setSpecialValueText("auto");
    addBox(m_starts, 0, "  best of", "Starts for each k",
           "How many starts each k gets. With too few, a bad start passes for a bad k. "
           "Auto gives a mixture or a table its default effort, and other data three starts.");
    controls->addWidget(new QLabel("starts"));
    QLabel* hint = makeTextLabel("Choose k hint");
    hint->setText("Click a k to open it.");
    hint->setToolTip("Or use the arrow keys and Enter.");
    hint->setAlignment(Qt::AlignCenter);
    controls->addWidget(hint, 1);
    auto* again = new QPushButton("Try Again");
    again->setToolTip("Goes through the range again, with the seed and the limits that are set now.");
    connect(again, &QPushButton::clicked, this, &ChooseKPage::start);
    controls->addWidget(again);
    connect(&document().playback(), &Playback::runReplaced, this, [this] {
        if (isVisible() && m_survey.subject() && isStale()) start();
    });
}

void ChooseKPage::addActions(Commands& commands) {
    addStartAction(commands, "Try Each &k", Qt::CTRL | Qt::Key_K, "Runs for a range of k, and suggests one.");
}

void ChooseKPage::start() {
    // The first survey of a table reaches past its suggested k, so that the charts show why that was suggested.
    if (!m_survey.subject()) {
        const QSignalBlocker quiet(m_to);
        if (m_to->value() == m_widenedTo) m_to->setValue(std::max(usualGreatestK, m_from->value()));
        const RunSettings settings = document().settings();
        m_widenedTo = settings.suggestedK && settings.k() >= m_to->value() ? settings.k() + 4 : 0;
        if (m_widenedTo > 0) m_to->setValue(m_widenedTo);
    }
    m_survey.start(m_from->value(), m_to->value(), m_starts->value());
}

QString ChooseKPage::conclusion() const {
    const Sweep& result = m_survey.result();
    const int done = m_survey.done();
    QStringList sentences;
    if (const SweepEntry* best = result.suggestion())
        sentences << QString("%1: k = %2, with the highest mean silhouette (%3%4).")
                         .arg(m_survey.finished() ? "Suggested" : "Best so far", QString::number(best->k),
                              formatNumber(best->silhouette.value_or(0), 3),
                              result.sampled && m_survey.busy() ? ", of a sample" : "");
    const BicEntry* lowest = m_survey.mixtures().suggestion();
    if (lowest)
        sentences << QString("%1: k = %2, with the lowest BIC (%3).")
                         .arg(m_survey.finished() ? "Suggested" : "Best so far", QString::number(lowest->k),
                              formatNumber(lowest->bic, 8));
    if (m_survey.busy()) return sentences.value(0, "Trying each k…");
    if (done < m_survey.count())
        sentences << QString(m_survey.finished() ? "The data has too few distinct points for k = %1."
                                                 : "Stopped before k = %1.")
                         .arg(m_survey.fromK() + done);
    for (const std::string& caveat : result.caveats()) sentences << QString::fromStdString(caveat);
    if (lowest && done > 1 && lowest == &m_survey.mixtures().entries.back())
        sentences << "The best k is the last one tried, so a larger one may be better.";
    return sentences.join(' ');
}

} // namespace lloyd
