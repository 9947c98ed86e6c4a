#pragma once

#include "app/jobs/engine.h"

#include <QCache>
#include <QImage>

#include <deque>

class QPainter;

namespace lloyd {

class RowPictures;

/// Makes the pictures of rows on the worker as a view asks for them, and keeps the latest few hundred.
class Thumbnails {
public:
    /// `arrived` is called when a picture that was asked for is ready.
    Thumbnails(Engine& engine, std::function<void()> arrived);

    /// Returns a row's picture if it is ready, and otherwise orders it and returns a null image. It is cheap enough to
    /// call while painting. `pictures` is `Display::pictures`, which may be null.
    QImage of(const std::shared_ptr<const RowPictures>& pictures, std::size_t inputRow);

private:
    void startNext();

    std::function<void()> m_arrived;
    std::shared_ptr<const RowPictures> m_pictures;
    QCache<std::size_t, QImage> m_ready{512};
    std::deque<std::size_t> m_wanted; ///< The newest order is last, and is served first.
    std::size_t m_started = 0;
    Lane m_lane;
};

/// Paints a picture as large as fits in the middle of `area`. Enlarged pixels stay sharp.
void paintThumbnail(QPainter& painter, const QRectF& area, const QImage& picture);

} // namespace lloyd
