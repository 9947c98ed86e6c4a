#pragma once

#include <QPointF>

namespace lloyd {

/// Where the user has moved a camera. It does not depend on the size of the view.
struct CameraPose {
    double yaw = 0.55, pitch = 0.38; ///< In radians. Only a camera that orbits uses them.
    double zoom = 1;                 ///< At 1 all of the data is in view.
    /// The offset of the data's centre from the view's, to the right and down. It is in the data's units or, where each
    /// axis has a scale of its own, in lengths of the data's box.
    QPointF shift = {};

    bool operator==(const CameraPose&) const = default;
};

} // namespace lloyd
