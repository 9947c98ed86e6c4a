#pragma once

#include "app/session/data.h"
#include "compute/kmeans/frame.h"

// Labels are indices into the centroids. Call on the worker's thread.

namespace lloyd {

/// One for each clustered row, which for an image is a distinct colour.
Labels labelsOf(const Data& data, const Centroids& centroids, Pacer& pacer);

/// One for each pixel of an image.
Labels pixelLabelsOf(const Data& data, const Centroids& centroids, Pacer& pacer);

} // namespace lloyd
