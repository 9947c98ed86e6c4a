#pragma once

#include "app/tables/record_reader.h"

namespace lloyd {

enum class Likelihood { Unlikely, Possible, Likely };

/// Whether the numbers in a first row name the columns, as years, wavelengths and pandas' 0, 1, 2 do.
Likelihood numbersAsNames(const Record& row, Records below);

/// Whether the row is a header of years. Years close to each other must stand above numbers that are not years. Other
/// years must stand above numbers of quite another size.
bool holdsYears(const Record& row, Records below);

/// Whether the row's numbers rise or fall throughout, and each lies far from those below it, as a spectrum's
/// wavelengths do.
bool holdsAxis(const Record& row, Records below, char decimal);

} // namespace lloyd
