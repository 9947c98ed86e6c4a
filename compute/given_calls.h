#pragma once

#include "compute/intake/given_rows.h"

#include <lloyd/agglomerative.h>
#include <lloyd/dbscan.h>
#include <lloyd/gmm.h>
#include <lloyd/hdbscan.h>
#include <lloyd/kmeans.h>
#include <lloyd/map.h>

// The calls of the public API whose rows may also lie on the GPU, for the Python package. Those that take a `DataView`
// pass it on to these.

namespace lloyd {

Result fit(const GivenRows& data, const Options& options, const ProgressCallback& progress = {});
MixtureResult fit(const GivenRows& data, const MixtureOptions& options, const ProgressCallback& progress = {});
DbscanResult fit(const GivenRows& data, const DbscanOptions& options, const ProgressCallback& progress = {});
HdbscanResult fit(const GivenRows& data, const HdbscanOptions& options, const ProgressCallback& progress = {});
AgglomerativeResult fit(const GivenRows& data, const AgglomerativeOptions& options,
                        const ProgressCallback& progress = {});

std::vector<std::int32_t> predict(const GivenRows& data, const Model& model, const Execution& execution = {},
                                  const ProgressCallback& progress = {});
std::vector<std::int32_t> predict(const GivenRows& data, const MixtureModel& model, const Execution& execution = {},
                                  const ProgressCallback& progress = {});

MapResult neighborMap(const GivenRows& data, const MapOptions& options = {}, const ProgressCallback& progress = {});

} // namespace lloyd
