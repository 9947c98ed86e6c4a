#include "app/subjects/subject_labels.h"

namespace lloyd {
namespace {

std::unique_ptr<Assignment> assignmentTo(const Subject& subject, const Centroids& centroids, Pacer& pacer) {
    std::unique_ptr<Assignment> assignment = subject.points().makeAssignment(centroids.count());
    assignment->relabel(centroids.values, pacer);
    return assignment;
}

} // namespace

Labels labelsOf(const Subject& subject, const Centroids& centroids, Pacer& pacer) {
    return assignmentTo(subject, centroids, pacer)->rowLabels(pacer);
}

Labels pixelLabelsOf(const Subject& subject, const Centroids& centroids, Pacer& pacer) {
    return assignmentTo(subject, centroids, pacer)->pixelLabels(pacer);
}

} // namespace lloyd
