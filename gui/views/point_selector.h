#pragma once

#include "app/render/point_finder.h"

namespace lloyd {

class NeighborFinder;
class ScatterView;

/// Has a click in a view of the points select the one under it, or none. It belongs to the view.
class PointSelector : public QObject {
public:
    PointSelector(ScatterView& view, NeighborFinder& neighbors);

private:
    PointFinder m_finder;
};

} // namespace lloyd
