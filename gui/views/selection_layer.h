#pragma once

#include "app/render/renderer.h"
#include "app/render/selection_picture.h"
#include "gui/paint/marks.h"

namespace lloyd {

/// Makes the selected rows of a table stand out in a scatter view, which owns this object.
class SelectionLayer : public QObject {
    Q_OBJECT
public:
    SelectionLayer(Engine& engine, QWidget& view);

    void setSubject(const std::shared_ptr<const Subject>& subject) { m_renderer.setSubject(subject); }

    /// Orders a picture of `selection` that matches `request`. Returns the latest such picture over a faded `points`,
    /// or `points` itself until there is one.
    Layer over(const Layer& points, const PointsArtist::Request& request, const RowSet& selection);

private:
    Renderer<SelectionArtist> m_renderer;
    Layer m_combined;
    std::pair<qint64, qint64> m_combinedFrom; ///< The cache keys of the two pictures in `m_combined`.
};

} // namespace lloyd
