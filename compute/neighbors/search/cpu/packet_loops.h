#pragma once

#include "compute/neighbors/search/rules/search_passes.h"

namespace lloyd::cpu {

/// These run a job on all threads, with a query in each lane of a vector.
void searchInPackets(const CoreJob& job, Pacer& pacer);
void searchInPackets(const NearestJob& job, Pacer& pacer);

} // namespace lloyd::cpu
