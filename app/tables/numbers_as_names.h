#pragma once

#include "app/tables/record_reader.h"

namespace lloyd {

enum class Likelihood { Unlikely, Possible, Likely };

/// Whether the numbers in a first row name the columns, as years, wavelengths and pandas' 0, 1, 2 do.
Likelihood numbersAsNames(const Record& row, Records below);

} // namespace lloyd
