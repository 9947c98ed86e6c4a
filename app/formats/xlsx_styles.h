#pragma once

#include "compute/core/pacer.h"

#include <string>
#include <vector>

// An .xlsx file stores a date as a count of days, and only the cell's number format tells it from a number.

namespace lloyd {

struct CellStyle {
    std::string code; ///< Its number format's code, such as "0.0%". Empty for the General format.
    bool isDate = false;
};

/// The styles that cells refer to by index, from the workbook's part for them.
std::vector<CellStyle> readCellStyles(std::string xml, Pacer& pacer);

/// The date or time for a count of days, to the millisecond; empty if it is out of range.
std::string spellSerial(double days, bool from1904);

} // namespace lloyd
