#pragma once

#include "app/formats/format.h"

// The functions of a `Format` that write rows as an .xlsx workbook of one sheet, and one for any figures. Text is
// written as text, so none of it can become a formula.

namespace lloyd {

std::string xlsxRefusal(const Table& table, const RowSet& selection);

std::vector<std::string> writeXlsx(OutputFile& file, const LabelledRows& rows, Pacer& pacer);

struct SheetCell {
    enum class Form { Text, Plain, Share, Time };

    Form form = Form::Text;
    double number = 0; ///< A time is in seconds since 1970. NaN leaves the cell empty.
    std::string text = {};
};

using SheetRow = std::vector<SheetCell>;

struct SheetOfCells {
    std::string name;
    std::vector<std::string> headings;
    std::size_t rows = 0;
    std::function<SheetRow(std::size_t index)> row;
};

/// Leaves `file` for the caller to commit. Throws an `Error` if a sheet is too large for a workbook.
void writeSheets(OutputFile& file, std::span<const SheetOfCells> sheets, Pacer& pacer);

} // namespace lloyd
