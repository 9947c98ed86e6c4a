#pragma once

#include "app/tables/cell.h"
#include "app/tables/record_reader.h"

namespace lloyd {

/// How a text table is punctuated.
struct Punctuation {
    char delimiter = ','; ///< As for `RecordReader`.
    bool decimalComma = false;

    std::optional<double> number(std::string_view cell) const {
        return decimalComma ? parseCommaNumber(cell) : parseNumber(cell);
    }
};

/// The first records of `text`, on which every guess rests. All later ones are checked against the guesses.
std::vector<Record> sampleRecords(std::string_view text, char delimiter);

Punctuation detectDialect(std::string_view text);

} // namespace lloyd
