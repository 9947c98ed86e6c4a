#include "app/tables/dialect_guess.h"

#include <algorithm>

namespace lloyd {
namespace {

/// Whether the delimiter splits at least half of the rows. Leaves out '#' comments, of which there may be many.
bool splitsRows(const std::vector<Record>& sample) {
    std::ptrdiff_t balance = 0;
    for (const Record& record : sample)
        if (!record.cells.front().starts_with('#')) balance += record.cells.size() > 1 ? 1 : -1;
    return balance >= 0;
}

/// The right delimiter leaves the most text in numbers: "1,5;2,5" is all numbers only if split at the semicolon.
std::size_t bytesInNumbers(const std::vector<Record>& sample) {
    std::size_t bytes = 0;
    for (const Record& record : sample)
        for (const std::string_view cell : record.cells)
            if (!cell.ends_with(',') && (parseNumber(cell) || parseCommaNumber(cell))) bytes += cell.size();
    return bytes;
}

char detectDelimiter(std::string_view text) {
    std::optional<char> best;
    std::size_t mostBytes = 0;
    for (const char delimiter : {'\t', ';', '|', ','}) {
        const std::vector<Record> sample = sampleRecords(text, delimiter);
        if (!splitsRows(sample)) continue;
        if (const std::size_t bytes = bytesInNumbers(sample); !best || bytes > mostBytes) {
            best = delimiter;
            mostBytes = bytes;
        }
    }
    if (best) return *best;
    // Spaces also occur inside cells, so they come last. A single column is read as CSV.
    return splitsRows(sampleRecords(text, ' ')) ? ' ' : ',';
}

/// Goes by the majority, so that one stray "1,5" among decimal points is the cell that gets reported.
bool hasDecimalCommas(const std::vector<Record>& sample) {
    std::ptrdiff_t balance = 0;
    for (const Record& record : sample)
        for (const std::string_view cell : record.cells) {
            if (provesDecimalComma(cell)) ++balance;
            if (cell.find('.') != std::string_view::npos && parseNumber(cell)) --balance;
        }
    return balance > 0;
}

} // namespace

std::vector<Record> sampleRecords(std::string_view text, char delimiter) {
    constexpr std::size_t mostRecords = 1000;
    constexpr std::size_t fewestRecords = 8;
    constexpr std::size_t mostBytes = 200'000;
    std::vector<Record> sample;
    RecordReader reader(text, delimiter);
    for (Record record; sample.size() < mostRecords && reader.next(record);) {
        sample.push_back(record);
        if (sample.size() >= fewestRecords && reader.position() > mostBytes) break;
    }
    return sample;
}

Punctuation detectDialect(std::string_view text) {
    const char delimiter = detectDelimiter(text);
    return {delimiter, hasDecimalCommas(sampleRecords(text, delimiter))};
}

} // namespace lloyd
