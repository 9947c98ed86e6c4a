#include "gui/pages/image/palette_strip.h"

#include "app/io/color_text.h"
#include "app/io/number_text.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/marks.h"
#include "gui/views/image_colors.h"

#include <QHelpEvent>
#include <QToolTip>

#include <numeric>

namespace lloyd {
namespace {

void paintPadlock(QPainter& painter, QPointF corner, const QColor& ink) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(corner);
    painter.setPen(QPen(ink, 1.4));
    painter.drawRoundedRect(QRectF(2, 1, 5, 8), 2.5, 2.5);
    painter.fillRect(QRectF(0, 5, 9, 6), ink);
    painter.restore();
}

} // namespace

PaletteStrip::PaletteStrip(const Playback& playback, DisplayModel& display)
    : m_playback(&playback), m_display(&display) {
    setAccessibleName("Palette");
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&playback, &Playback::frameChanged, this, qOverload<>(&QWidget::update));
    connect(&display, &DisplayModel::changed, this, qOverload<>(&QWidget::update));
}

QSize PaletteStrip::sizeHint() const {
    return {200, 3 * fontMetrics().height()};
}

std::vector<PaletteStrip::Swatch> PaletteStrip::swatches() const {
    const Moment& moment = m_playback->moment();
    const Frame* frame = moment.frame();
    if (!frame || !moment.subject()->image()) return {};
    const std::vector<Argb> colors = shownColorsAt(moment, m_display->value());
    const std::vector<Argb> trueColors = srgbPaletteAt(moment, m_display->value());
    const std::vector<Argb> found = entriesAt(moment);
    const double total = std::reduce(frame->sizes.begin(), frame->sizes.end());
    const auto count = static_cast<double>(colors.size());
    const double least = std::min(16.0, 0.3 * width() / count); // Even a rare colour is wide enough to click.
    std::vector<Swatch> result;
    double left = 0;
    for (std::size_t i = 0; i < colors.size(); ++i) {
        const double share = total > 0 ? frame->sizes[i] / total : 1 / count;
        result.push_back({QRectF(left, 0, least + share * (width() - least * count), height()), colors[i],
                          trueColors[i], total > 0 ? formatShare(share) : QString(), frame->shown->ids[i],
                          std::ranges::count(moment.run->settings.image.locked, found[i]) > 0});
        left = result.back().area.right();
    }
    return result;
}

bool PaletteStrip::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    for (const Swatch& swatch : swatches())
        if (swatch.area.contains(help->pos()))
            QToolTip::showText(help->globalPos(),
                               hexOf(swatch.trueColor) + "  " + swatch.share + (swatch.locked ? "  locked" : ""), this,
                               swatch.area.toRect());
    return true;
}

void PaletteStrip::mousePressEvent(QMouseEvent* event) {
    for (const Swatch& swatch : swatches())
        if (swatch.area.contains(event->position()))
            return m_display->set(&Display::selectedCluster,
                                  swatch.id == m_display->value().selectedCluster ? -1 : swatch.id);
}

void PaletteStrip::paintEvent(QPaintEvent*) {
    const Theme theme(palette(), font());
    QPainter painter(this);
    painter.setFont(theme.smallFont);
    painter.fillRect(rect(), checkerboard(theme));
    const QFontMetricsF metrics(theme.smallFont);
    for (const Swatch& swatch : swatches()) {
        painter.fillRect(swatch.area, QColor::fromRgba(swatch.color));
        const QRectF room = swatch.area.adjusted(swatch.locked ? 12 : 0, 0, 0, 0); // Beside the padlock.
        const auto fits = [&](const QString& text) {
            return room.width() > 20 && metrics.horizontalAdvance(text) + 6 < room.width();
        };
        const QColor ink = qAlpha(swatch.color) < 128 ? theme.ink : inkOn(swatch.color);
        if (swatch.locked) paintPadlock(painter, swatch.area.topLeft() + QPointF(4, 4), ink);
        painter.setPen(QPen(ink, 2));
        if (swatch.id == m_display->value().selectedCluster) painter.drawRect(swatch.area.adjusted(2, 2, -2, -2));
        if (!fits(swatch.share)) continue;
        const QString name = hexOf(swatch.trueColor);
        painter.drawText(room, Qt::AlignCenter, fits(name) ? (name + '\n' + swatch.share).trimmed() : swatch.share);
    }
}

} // namespace lloyd
