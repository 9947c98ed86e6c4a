#pragma once

#include "app/tables/dialect.h"
#include "compute/core/pacer.h"

#include <string>
#include <string_view>
#include <vector>

namespace lloyd {

/// The delimiter of the table that starts at `offset`. For a single column it is one that does not occur. Adds to
/// `notes` if another would do as well.
char guessDelimiter(std::string_view text, std::size_t offset, Quoting quoting, std::vector<std::string>& notes,
                    Pacer& pacer);

} // namespace lloyd
