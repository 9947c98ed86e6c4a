#include "gui/panels/phase_bars.h"

#include "app/io/number_text.h"
#include "app/playback/playback.h"
#include "gui/paint/marks.h"

namespace lloyd {

PhaseBars::PhaseBars(const Playback& playback) : m_playback(&playback) {
    setAccessibleName("Time of each phase");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&playback, &Playback::runChanged, this, &PhaseBars::showRun);
}

void PhaseBars::showRun() {
    const Run& run = *m_playback->run();
    // While a run grows, its method's last stages keep their places.
    if (run.summary || &run.settings.method() != m_method) m_phases = run.summary.value_or(RunSummary()).phases();
    m_method = &run.settings.method();
    updateGeometry();
    update();
}

QSize PhaseBars::sizeHint() const {
    return {200, static_cast<int>(m_phases.size()) * fontMetrics().height()};
}

void PhaseBars::paintEvent(QPaintEvent*) {
    const Theme theme(palette(), font());
    const Run* run = m_playback->run();
    const Timings* timings = run && run->summary ? &run->summary->timings : nullptr;
    const QFontMetricsF metrics(theme.smallFont);
    double left = 0;
    for (const Stage& phase : m_phases) left = std::max(left, metrics.horizontalAdvance(phase.name) + 8);
    const double length = width() - left - metrics.horizontalAdvance("0.000 ms") - 4;
    const double line = fontMetrics().height();

    QPainter painter(this);
    painter.setFont(theme.smallFont);
    for (double y = line / 2; const auto& [name, milliseconds] : m_phases) {
        painter.setPen(theme.mutedInk);
        paintText(painter, {0, y}, Qt::AlignLeft | Qt::AlignVCenter, name);
        painter.fillRect(QRectF(left, y - 4, length, 8), theme.grid);
        if (timings && timings->total() > 0)
            painter.fillRect(QRectF(left, y - 4, length * milliseconds / timings->total(), 8), theme.accent);
        painter.setPen(theme.ink);
        paintText(painter, QPointF(width(), y), Qt::AlignRight | Qt::AlignVCenter,
                  timings ? formatDuration(milliseconds) : "–");
        y += line;
    }
}

} // namespace lloyd
