#include "gui/pages/image/palette_strip.h"

#include "app/io/color_text.h"
#include "app/io/number_text.h"
#include "app/quantize/merging.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/marks.h"
#include "gui/views/image_colors.h"

#include <QHelpEvent>
#include <QToolTip>

#include <QApplication>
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
    connect(&playback, &Playback::runReplaced, this, [this] { m_grip.reset(); });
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
    const std::vector<int> targets = mergeTargetsAt(moment, m_display->value());
    std::vector<double> sizes(colors.size());
    for (std::size_t i = 0; i < frame->sizes.size(); ++i) sizes[targets[i]] += frame->sizes[i];
    const auto count = static_cast<double>(withoutMerged(colors, targets).size());
    const double least = std::min(16.0, 0.3 * width() / count); // Even a rare colour is wide enough to click.
    std::vector<Swatch> result;
    double left = 0;
    for (std::size_t i = 0; i < colors.size(); ++i) {
        if (std::cmp_not_equal(targets[i], i)) continue;
        const double share = total > 0 ? sizes[i] / total : 1 / count;
        result.push_back({QRectF(left, 0, least + share * (width() - least * count), height()), colors[i],
                          trueColors[i], total > 0 ? formatShare(share) : QString(), frame->shown->ids[i],
                          std::ranges::count(moment.run->settings.image.locked, found[i]) > 0});
        left = result.back().area.right();
    }
    return result;
}

std::optional<PaletteStrip::Swatch> PaletteStrip::swatchAt(QPointF position) const {
    for (const Swatch& swatch : swatches())
        if (swatch.area.contains(position)) return swatch;
    return std::nullopt;
}

bool PaletteStrip::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    if (const std::optional<Swatch> swatch = swatchAt(help->pos()))
        QToolTip::showText(help->globalPos(),
                           hexOf(swatch->trueColor) + "  " + swatch->share + (swatch->locked ? "  locked" : "") +
                               "\nDrag it onto another swatch to merge the two.",
                           this, swatch->area.toRect());
    return true;
}

void PaletteStrip::mousePressEvent(QMouseEvent* event) {
    m_grip.reset();
    if (const std::optional<Swatch> swatch = swatchAt(event->position()); swatch && event->button() == Qt::LeftButton)
        m_grip = Grip{*swatch, event->position(), event->position()};
    update();
}

void PaletteStrip::mouseMoveEvent(QMouseEvent* event) {
    if (!m_grip) return;
    m_grip->position = event->position();
    m_grip->dragging |= (m_grip->position - m_grip->start).manhattanLength() >= QApplication::startDragDistance();
    update();
}

void PaletteStrip::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Grip> grip = std::exchange(m_grip, std::nullopt);
    update();
    if (!grip) return;
    const int id = grip->swatch.id;
    if (!grip->dragging)
        return m_display->set(&Display::selectedCluster, id == m_display->value().selectedCluster ? -1 : id);
    if (const std::optional<Swatch> target = swatchAt(event->position()); target && target->id != id)
        Q_EMIT dropped(id, target->id);
}

void PaletteStrip::paintDrag(QPainter& painter, const Grip& grip) const {
    if (const std::optional<Swatch> target = swatchAt(grip.position); target && target->id != grip.swatch.id) {
        painter.setPen(QPen(inkOn(target->color), 2, Qt::DashLine));
        painter.drawRect(target->area.adjusted(1, 1, -1, -1));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(inkOn(grip.swatch.color), 1.5));
    painter.setBrush(QColor::fromRgba(grip.swatch.color));
    painter.drawEllipse(grip.position, height() / 4.0, height() / 4.0);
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
    if (m_grip && m_grip->dragging) paintDrag(painter, *m_grip);
}

} // namespace lloyd
