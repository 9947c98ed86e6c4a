#pragma once

#include "app/cli/report.h"
#include "app/quantize/batch.h"

namespace lloyd::cli {

std::vector<std::string> hexListOf(std::span<const Argb> palette);

/// Reports on one written image. With `brief`, the text has only its first line.
Report reportOf(const FileJob& job, const FileResult& result, const Backend& backend, bool brief);

} // namespace lloyd::cli
