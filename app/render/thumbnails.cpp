#include "app/render/thumbnails.h"

#include "app/subjects/row_pictures.h"

#include <QPainter>

namespace lloyd {

Thumbnails::Thumbnails(Engine& engine, std::function<void()> arrived)
    : m_arrived(std::move(arrived)),
      m_lane(engine.worker(), Priority::Foreground, [this](const std::exception_ptr& failure) {
          if (failure) m_ready.insert(m_started, new QImage);
          startNext();
      }) {}

QImage Thumbnails::of(const std::shared_ptr<const RowPictures>& pictures, std::size_t inputRow) {
    if (std::exchange(m_pictures, pictures) != pictures) {
        m_lane.cancel();
        m_ready.clear();
        m_wanted.clear();
    }
    if (!pictures || (m_lane.busy() && m_started == inputRow && !m_ready.contains(inputRow))) return {};
    if (const QImage* ready = m_ready.object(inputRow)) return *ready;
    constexpr std::size_t mostWanted = 128; // Older orders are for rows that have scrolled out of view.
    std::erase(m_wanted, inputRow);
    if (m_wanted.size() == mostWanted) m_wanted.pop_front();
    m_wanted.push_back(inputRow);
    if (!m_lane.busy()) startNext();
    return {};
}

void Thumbnails::startNext() {
    if (m_wanted.empty()) return;
    m_started = m_wanted.back();
    m_wanted.pop_back();
    m_lane.start([this, pictures = m_pictures, row = m_started](Job& job) {
        job.reply([this, row, picture = pictures->ofRow(row, job.pacer)] {
            m_ready.insert(row, new QImage(picture));
            if (!picture.isNull()) m_arrived();
        });
    });
}

void paintThumbnail(QPainter& painter, const QRectF& area, const QImage& picture) {
    if (picture.isNull()) return;
    QRectF target(QPointF(), QSizeF(picture.size()).scaled(area.size(), Qt::KeepAspectRatio));
    target.moveCenter(area.center());
    painter.save();
    painter.setRenderHint(QPainter::SmoothPixmapTransform, target.width() < 2 * picture.width());
    painter.drawImage(target.toRect(), picture);
    painter.restore();
}

} // namespace lloyd
