#pragma once

#include <QTableView>

namespace lloyd {

class DisplayModel;
class Playback;

/// The colour, size and centre of each cluster in the frame that is shown.
class ClusterTable : public QTableView {
    Q_OBJECT
public:
    enum Column { Cluster, Size, Centroid, ColumnCount };

    ClusterTable(const Playback& playback, const DisplayModel& display);
};

} // namespace lloyd
