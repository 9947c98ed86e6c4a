#pragma once

#include "app/explore/distance_comparer.h"
#include "gui/pages/page.h"

class QComboBox;
class QHBoxLayout;
class QLabel;
class QSpinBox;

namespace lloyd {

class MatrixView;

/// The Distances page: the matrix beside the silhouette plot, a point's neighbours, and the times of Compare.
class DistancesPage : public Page {
    Q_OBJECT
public:
    explicit DistancesPage(PageContext& context);

    NeighborFinder& finder() { return m_finder; }

    void addActions(Commands& commands) override;
    QWidget& figure() override { return *m_figure; }
    Canvas* canvas() const override;
    std::map<QString, Canvas*> cameras() const override { return {{"matrix", canvas()}}; }
    void save(SceneView& view) const override { view.metric = m_finder.metric(); }
    void restore(const SceneView& view) override { m_finder.setMetric(view.metric.value_or(m_finder.metric())); }

    /// Times the matrix. Playback is paused, since drawing would take cores from what is being timed.
    void compare() override;

private:
    bool canCompare() const;
    void addExports(Commands& commands);

    /// Adds a button for `action` after the controls.
    void offer(QAction* action, const QString& text);
    void addControls();
    void selectNumber(int number);
    void refresh();
    void showNeighbors();
    void resizeEvent(QResizeEvent* event) override;

    NeighborFinder& m_finder;
    DistanceComparer m_comparer;
    std::weak_ptr<const Subject> m_compared;
    MatrixView* m_matrix;
    QWidget* m_figure;
    QHBoxLayout* m_controls;
    QComboBox* m_metric;
    QSpinBox *m_row, *m_count;
    QLabel *m_rowCaption, *m_neighbors, *m_times;
};

} // namespace lloyd
