#pragma once

#include "app/render/point_finder.h"

namespace lloyd {

class NeighborFinder;
class ScatterView;

/// Selects the point under a click in a scatter view, or clears the selection. The view owns this object.
class PointSelector : public QObject {
public:
    PointSelector(ScatterView& view, NeighborFinder& neighbors);

private:
    PointFinder m_finder;
};

} // namespace lloyd
