#pragma once

#include "app/render/point_finder.h"
#include "app/render/renderer.h"
#include "app/render/thumbnails.h"
#include "gui/paint/cluster_labels.h"

#include <QWidget>

namespace lloyd {

class DisplayModel;
class ScatterView;

/// Makes a picture for each cluster, for a `Renderer`.
struct CenterPictureArtist {
    struct Request {
        std::shared_ptr<const RowPictures> pictures;
        std::shared_ptr<const Clusters> clusters;

        bool overtakes(const Request&) const { return true; }
        bool operator==(const Request&) const = default;
    };

    explicit CenterPictureArtist(std::shared_ptr<const Subject> shown) : subject(std::move(shown)) {}
    std::vector<QImage> draw(const Request& request, Pacer& pacer) const;

    std::shared_ptr<const Subject> subject;
};

/// A transparent overlay on a view of a table's points. It rings the point under the mouse, and shows its row as the
/// file has it. Where rows are pictures, it shows the row's, or a cluster's while the mouse is on that cluster's centre
/// or label. Its accessible description is the same text.
class RowCard : public QWidget {
    Q_OBJECT
public:
    RowCard(ScatterView& view, const DisplayModel& display);

    /// The picture on the card. Null if it has none, or none yet.
    QImage picture();

private:
    struct Line {
        QString name, value;
        bool plotted = false;
    };

    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void search();
    void dismiss();
    void showPoint(const std::optional<FoundPoint>& point);
    void showCluster(const ClusterLabel& label);
    void describe();

    /// Returns as many of the file's columns as there is room for, always including the plotted ones.
    std::vector<std::size_t> listedColumns(const Table& table) const;
    std::vector<std::size_t> plottedColumns(const Table& table) const;

    ScatterView* m_view;
    const DisplayModel* m_display;
    PointFinder m_finder;
    std::optional<QPointF> m_pointer; ///< In the viewport, while the mouse rests over it.
    std::optional<FoundPoint> m_point;
    std::optional<ClusterLabel> m_cluster; ///< Set in place of `m_point`.
    Thumbnails m_thumbnails;
    Renderer<CenterPictureArtist> m_centerPictures;
    QString m_heading;
    std::vector<Line> m_lines;
};

} // namespace lloyd
