#pragma once

#include "gui/pages/page.h"

class QSplitter;

namespace lloyd {

class RowsArea;
class ScatterView;

/// The scatter plot of the run, under the choice of axes that a table has.
class PointsPage : public Page {
public:
    explicit PointsPage(PageContext& context);

    bool showsResults() const override { return true; }
    void addActions(Commands& commands) override;
    QWidget& figure() override;
    Canvas* canvas() const override;
    std::map<QString, Canvas*> cameras() const override { return {{"points", canvas()}}; }
    void save(SceneView& view) const override;
    void restore(const SceneView& view) override;

private:
    ScatterView* m_points;
    QSplitter* m_figure; ///< The plot, and under it the chart of its method.
    RowsArea* m_rows;
};

} // namespace lloyd
