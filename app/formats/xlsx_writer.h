#pragma once

#include "app/formats/format.h"

// The functions of a `Format` that write rows as an .xlsx workbook of one sheet. Text is written as text, so none of it
// can become a formula.

namespace lloyd {

std::string xlsxRefusal(const Table& table, const RowSet& selection);

std::vector<std::string> writeXlsx(OutputFile& file, const LabelledRows& rows, Pacer& pacer);

} // namespace lloyd
