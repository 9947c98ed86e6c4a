#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lloyd {

/// What Weka's ARFF format declares above its comma-separated rows.
struct ArffHeader {
    std::vector<std::string> names;
    std::size_t end = 0; ///< The offset of the first row.
};

/// Parses the header of an ARFF file. Returns nothing for any other text.
std::optional<ArffHeader> arffHeaderOf(std::string_view text);

} // namespace lloyd
