#include "gui/panels/phase_bars.h"

#include "app/io/number_text.h"
#include "app/playback/playback.h"
#include "gui/paint/marks.h"

namespace lloyd {
namespace {

constexpr std::pair<const char*, double Timings::*> phases[] = {
    {"Upload", &Timings::upload},         {"Preparation", &Timings::preparation}, {"Seeding", &Timings::seeding},
    {"Iterations", &Timings::iterations}, {"Download", &Timings::download},
};

} // namespace

PhaseBars::PhaseBars(const Playback& playback) : m_playback(&playback) {
    setAccessibleName("Time of each phase");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&playback, &Playback::runChanged, this, qOverload<>(&QWidget::update));
}

QSize PhaseBars::sizeHint() const {
    return {200, static_cast<int>(std::size(phases)) * fontMetrics().height()};
}

void PhaseBars::paintEvent(QPaintEvent*) {
    const Theme theme(palette(), font());
    const Run* run = m_playback->run();
    const Timings* timings = run && run->summary ? &run->summary->timings : nullptr;
    const QFontMetricsF metrics(theme.smallFont);
    const double left = metrics.horizontalAdvance("Preparation") + 8;
    const double length = width() - left - metrics.horizontalAdvance("0.000 ms") - 4;
    const double line = fontMetrics().height();

    QPainter painter(this);
    painter.setFont(theme.smallFont);
    for (double y = line / 2; const auto& [name, phase] : phases) {
        painter.setPen(theme.mutedInk);
        paintText(painter, {0, y}, Qt::AlignLeft | Qt::AlignVCenter, name);
        painter.fillRect(QRectF(left, y - 4, length, 8), theme.grid);
        if (timings && timings->total() > 0)
            painter.fillRect(QRectF(left, y - 4, length * timings->*phase / timings->total(), 8), theme.accent);
        painter.setPen(theme.ink);
        paintText(painter, QPointF(width(), y), Qt::AlignRight | Qt::AlignVCenter,
                  timings ? formatDuration(timings->*phase) : "–");
        y += line;
    }
}

} // namespace lloyd
