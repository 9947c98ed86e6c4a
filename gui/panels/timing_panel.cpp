#include "gui/panels/timing_panel.h"

#include "app/document/document.h"
#include "app/io/number_text.h"
#include "compute/methods/kmeans/kmeans.h"
#include "gui/paint/theme.h"
#include "gui/panels/comparison_table.h"
#include "gui/panels/phase_bars.h"
#include "gui/views/pass_chart.h"
#include "gui/widgets/controls.h"

#include <QLabel>
#include <QPushButton>

#include <cmath>

namespace lloyd {
namespace {

QString outcomeOf(const Run& run, const FinishSettings& finishing) {
    if (run.subject->empty()) return "No points yet";
    if (run.growing && !run.summary) return "Running…";
    const bool iterates = run.settings.method().iterates();
    if (!run.summary) return iterates ? "Cancelled after " + formatCount(run.iterations(), "iteration") : "Cancelled";
    const RunSummary& summary = *run.summary;
    QString text = formatDuration(summary.timings.total());
    if (iterates) text += ", " + formatCount(summary.iterations, "iteration");
    if (const double starts = summary.resolved(run.settings)["restarts"]; starts > 1)
        text += " in the best of " + formatCount(starts, "start");
    if (!summary.converged) text += ", not converged";
    for (const Figure& figure : summary.figures)
        if (figure.key != "restarts")
            text += "; " + QString::fromStdString(figure.name) + ' ' + formatNumber(figure.value, 5);
    if (summary.psnr && std::isinf(*summary.psnr)) {
        const Losses losses = run.subject->image()->losses;
        text += ", " + (losses ? exactButFor(losses) : "lossless");
    } else if (summary.psnr) {
        text += ", PSNR " + formatNumber(*summary.psnr, 3) + " dB";
    }
    if (summary.psnr && finishing.dither != Dither::None) return text + " before dithering";
    if (summary.psnr && finishing.despeckle > 0) return text + " before despeckling";
    if (summary.psnr && !finishing.recolored.empty()) return text + " before recolouring";
    return text;
}

} // namespace

TimingPanel::TimingPanel(Document& document, QAction* compare)
    : m_document(&document),
      m_device(makeTextLabel("device")),
      m_details(makeTextLabel("device details")),
      m_outcome(makeTextLabel("outcome")) {
    QFont bold = font();
    bold.setBold(true);
    m_device->setFont(bold);
    m_details->setFont(Theme(palette(), font()).smallFont);
    m_details->setForegroundRole(QPalette::PlaceholderText);

    auto* device = new QVBoxLayout;
    device->setSpacing(1);
    device->addWidget(m_device);
    device->addWidget(m_details);
    QVBoxLayout* layout = makeColumn(this);
    layout->addLayout(device);
    layout->addWidget(m_outcome);
    layout->addWidget(new PhaseBars(document.playback()));
    auto* perIteration = new PassChart(document.playback(), PassChart::Measure::Time);
    perIteration->setMaximumHeight(11 * fontMetrics().height());
    layout->addWidget(perIteration, 1);
    QPushButton* button = makeButton(compare);
    layout->addWidget(button);
    layout->addWidget(new ComparisonTable(document));
    layout->addStretch();
    connect(&document.playback(), &Playback::runReplaced, this, [this, perIteration, button] {
        const Method& method = m_document->run()->settings.method();
        perIteration->setVisible(method.iterates());
        button->setVisible(&method == &kMeans());
    });
    connect(&document.playback(), &Playback::runChanged, this, &TimingPanel::showRun);
    connect(&document, &Document::setupChanged, this, [this] {
        if (m_document->run()) showRun();
    });
}

void TimingPanel::showRun() {
    const Run& run = *m_document->run();
    const QString& whyNoGpu = m_document->engine().whyNoGpu();
    m_device->setText(run.subject->deviceName);
    m_details->setText((run.subject->onGpu ? "CUDA · " : "CPU · ") + run.subject->deviceDetails +
                       (whyNoGpu.isEmpty() ? "" : '\n' + whyNoGpu));
    m_outcome->setText(outcomeOf(run, m_document->finishing()));
}

} // namespace lloyd
