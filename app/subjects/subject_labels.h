#pragma once

#include "app/subjects/subject.h"
#include "compute/methods/kmeans/frame.h"

// Labels are indices into the centroids. Call on the worker's thread.

namespace lloyd {

/// One for each clustered row, which for an image is a distinct colour.
Labels labelsOf(const Subject& subject, const Centroids& centroids, Pacer& pacer);

/// One for each pixel of an image.
Labels pixelLabelsOf(const Subject& subject, const Centroids& centroids, Pacer& pacer);

} // namespace lloyd
