#pragma once

#include "compute/methods/gmm/em.h"

namespace lloyd::gmm {

/// Throws an `Error` if a mixture of k components is too large for this data, or for the memory that is free.
void requireRoom(Covariance kind, int k, const PointsInfo& info);

/// Throws an `Error` that names an option which does not suit the data.
void checkOptions(const MixtureOptions& options, const PointsInfo& info);

/// Runs each start, and returns the one with the highest likelihood. `frames` gets the frames of that start alone.
/// `ids` may be empty, and needs given means.
Fit bestFit(Em& em, const MixtureOptions& options, const FrameTaker& frames = {}, const std::vector<int>& ids = {});

/// The Bayesian and Akaike's information criteria, for a frame with its objective. Lower is better.
double bicOf(const Frame& frame, const PointsInfo& info);
double aicOf(const Frame& frame, const PointsInfo& info);

/// Sums a run up, with its notes and times. `wanted` is the number of components that were asked for.
RunSummary summaryOf(Em& em, const Fit& fit, int wanted);

} // namespace lloyd::gmm
