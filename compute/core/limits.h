#pragma once

#include <cstddef>
#include <string>

namespace lloyd {

constexpr int maxClusters = 65'535;
constexpr std::size_t maxColumns = 16'384;
constexpr std::size_t maxRows = 4'000'000'000;

/// Throws an `Error` that names `purpose` ("100,000,000 rows of 3 columns") if the host has not that much memory free.
/// Linux grants such a request and kills the process later, so ask before any allocation that the input sizes.
void requireHostMemory(double bytes, const std::string& purpose);

/// Whether `requireHostMemory` would pass, for memory that only makes work quicker.
bool hasHostMemory(double bytes);

} // namespace lloyd
