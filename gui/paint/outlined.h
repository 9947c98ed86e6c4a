#pragma once

#include "app/playback/playback.h"
#include "app/render/plot_space.h"

#include <QPolygonF>

namespace lloyd {

/// An interface for a `MethodView` that draws an outline around each centre, by which the user can also take hold of
/// it.
class Outlined {
public:
    /// A closed line for each cluster of the moment's frame, in pixels from its centre. It may be empty.
    virtual std::vector<QPolygonF> outlines(const Moment& moment, const PlotSpace& space,
                                            const ScreenProjection& projection) const = 0;

protected:
    ~Outlined() = default;
};

} // namespace lloyd
