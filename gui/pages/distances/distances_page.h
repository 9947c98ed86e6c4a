#pragma once

#include "app/explore/distance_comparer.h"
#include "app/explore/neighbor_finder.h"

#include <QWidget>

class QComboBox;
class QHBoxLayout;
class QLabel;
class QSpinBox;

namespace lloyd {

class DisplayModel;
class MatrixView;
class Document;

/// The Distances tab: the matrix beside the silhouette plot, a point's neighbours, and the times of Compare.
class DistancesPage : public QWidget {
    Q_OBJECT
public:
    DistancesPage(Document& document, DisplayModel& display);

    NeighborFinder& finder() { return m_finder; }
    MatrixView& matrix() const { return *m_matrix; }

    /// The two plots, without the controls.
    QWidget& figure() const { return *m_figure; }

    /// Adds a button for `action` after the controls.
    void offer(QAction* action, const QString& text);

    /// Pauses playback too, since drawing would take cores from what is being timed.
    void compare();
    bool canCompare() const;

private:
    void addControls();
    void selectNumber(int number);
    void refresh();
    void showNeighbors();
    void resizeEvent(QResizeEvent* event) override;

    Document* m_document;
    NeighborFinder m_finder;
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
