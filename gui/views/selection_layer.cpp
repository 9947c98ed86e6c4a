#include "gui/views/selection_layer.h"

#include <QWidget>

namespace lloyd {

SelectionLayer::SelectionLayer(Engine& engine, QWidget& view)
    : QObject(&view), m_renderer(engine, [&view] { view.update(); }) {}

Layer SelectionLayer::over(const Layer& points, const PointsArtist::Request& request, const RowSet& selection) {
    m_renderer.request({request, selection, selectionColor});
    const auto* selected = m_renderer.picture();
    if (!selected || points.image.isNull()) return points;
    const std::pair keys(points.image.cacheKey(), selected->drawing.image.cacheKey());
    if (std::exchange(m_combinedFrom, keys) == keys) return m_combined;
    m_combined = {{QImage(points.image.size(), QImage::Format_ARGB32_Premultiplied)}, points.viewport};
    m_combined.image.setDevicePixelRatio(points.image.devicePixelRatio());
    m_combined.image.fill(0);
    {
        QPainter painter(&m_combined.image);
        painter.setOpacity(0.22);
        painter.drawImage(0, 0, points.image);
        painter.setOpacity(1);
        paintLayer(painter, {{selected->drawing.image}, selected->request.points.viewport}, points.viewport.projection);
    }
    return m_combined;
}

} // namespace lloyd
