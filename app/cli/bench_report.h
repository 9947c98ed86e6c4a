#pragma once

#include "app/bench/measurement.h"
#include "app/cli/report.h"

namespace lloyd::cli {

struct BenchResult {
    bench::Row row;
    std::optional<bench::Measurement> measurement = {};
    std::string whySkipped = {}; ///< Why a row that should have been measured was not.
};

QJsonObject jsonOf(const BenchResult& result);

/// The table, and below it what its columns mean and why any row was skipped.
std::string textOf(const std::vector<BenchResult>& results);

} // namespace lloyd::cli
