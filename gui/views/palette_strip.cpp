#include "gui/views/palette_strip.h"

#include "gui/format.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/marks.h"

#include <QHelpEvent>
#include <QToolTip>

#include <numeric>

namespace lloyd {

PaletteStrip::PaletteStrip(const Playback& playback, const DisplayModel& display)
    : m_playback(&playback), m_display(&display) {
    setAccessibleName("Palette");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&playback, &Playback::frameChanged, this, qOverload<>(&QWidget::update));
    connect(&display, &DisplayModel::changed, this, qOverload<>(&QWidget::update));
}

QSize PaletteStrip::sizeHint() const {
    return {200, 3 * fontMetrics().height()};
}

std::vector<PaletteStrip::Swatch> PaletteStrip::swatches() const {
    const Frame* frame = m_playback->moment().frame();
    if (!frame) return {};
    const std::vector<Argb> colors = frameColors(*m_playback->moment().data(), *frame, m_display->value().labelMap);
    const std::vector<Argb> trueColors = frameColors(*m_playback->moment().data(), *frame, false);
    const double total = std::reduce(frame->sizes.begin(), frame->sizes.end());
    std::vector<Swatch> result;
    double left = 0;
    for (std::size_t i = 0; i < colors.size(); ++i) {
        const double share = total > 0 ? frame->sizes[i] / total : 1.0 / static_cast<double>(colors.size());
        result.push_back({QRectF(left, 0, share * width(), height()), colors[i], trueColors[i],
                          total > 0 ? formatShare(share) : QString()});
        left += share * width();
    }
    return result;
}

bool PaletteStrip::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    for (const Swatch& swatch : swatches())
        if (swatch.area.contains(help->pos()))
            QToolTip::showText(help->globalPos(), formatColor(swatch.trueColor) + "  " + swatch.share, this,
                               swatch.area.toRect());
    return true;
}

void PaletteStrip::paintEvent(QPaintEvent*) {
    const Theme theme(palette(), font());
    QPainter painter(this);
    painter.setFont(theme.smallFont);
    painter.fillRect(rect(), checkerboard(theme));
    const QFontMetricsF metrics(theme.smallFont);
    for (const Swatch& swatch : swatches()) {
        painter.fillRect(swatch.area, QColor::fromRgba(swatch.color));
        const auto fits = [&](const QString& text) {
            return swatch.area.width() > 20 && metrics.horizontalAdvance(text) + 6 < swatch.area.width();
        };
        if (!fits(swatch.share)) continue;
        const QString name = formatColor(swatch.trueColor);
        painter.setPen(qAlpha(swatch.color) < 128 ? theme.ink : inkOn(swatch.color));
        painter.drawText(swatch.area, Qt::AlignCenter,
                         fits(name) ? (name + '\n' + swatch.share).trimmed() : swatch.share);
    }
}

} // namespace lloyd
