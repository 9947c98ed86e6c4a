#include "app/session/data_labels.h"

namespace lloyd {
namespace {

std::unique_ptr<Assignment> assignmentTo(const Data& data, const Centroids& centroids, Pacer& pacer) {
    std::unique_ptr<Assignment> assignment = data.points().makeAssignment(centroids.count());
    assignment->relabel(centroids.values, pacer);
    return assignment;
}

} // namespace

Labels labelsOf(const Data& data, const Centroids& centroids, Pacer& pacer) {
    return assignmentTo(data, centroids, pacer)->rowLabels(pacer);
}

Labels pixelLabelsOf(const Data& data, const Centroids& centroids, Pacer& pacer) {
    return assignmentTo(data, centroids, pacer)->pixelLabels(pacer);
}

} // namespace lloyd
