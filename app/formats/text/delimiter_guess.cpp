#include "app/formats/text/delimiter_guess.h"

#include "app/tables/cell.h"
#include "app/tables/sample.h"

#include <algorithm>

namespace lloyd {
namespace {

/// How the first rows look when they are split at one delimiter. "Rows" are here the lines with numbers.
struct Split {
    char delimiter = ',';
    std::size_t width = 0;
    std::size_t rows = 0, rowsOfWidth = 0, rowsOfNumbers = 0;
    /// The right delimiter leaves the most text in numbers: "1,5;2,5" is all numbers only if split at the semicolon.
    std::size_t bytesInNumbers = 0;
    std::size_t headerWidth = 0; ///< The width of the line of words just above the first full row, or 0.
    bool occurs = false;

    bool even() const { return rows > 0 && rowsOfWidth == rows; }
    bool headerAgrees() const { return headerWidth > 1 && (headerWidth == width || headerWidth + 1 == width); }
    auto rank() const { return std::pair(rows > 0 && headerAgrees(), bytesInNumbers); }
};

Split splitAt(char delimiter, std::string_view text, std::size_t offset, Quoting quoting, Pacer& pacer) {
    pacer.poll();
    const std::vector<Record> sample = sampleRecords(text, {.delimiter = delimiter, .quoting = quoting}, offset);
    Split split{delimiter, usualWidth(sample)};
    for (const Record& record : sample) {
        split.occurs |= record.cells.size() > 1;
        if (isComment(record, split.width)) continue;
        if (!hasNumbers(record)) {
            if (split.rowsOfWidth == 0) split.headerWidth = record.cells.size();
            continue;
        }
        ++split.rows;
        split.rowsOfWidth += record.cells.size() == split.width;
        split.rowsOfNumbers += std::ranges::none_of(record.cells, isWord);
        for (const std::string_view cell : record.cells) split.bytesInNumbers += isNumeric(cell) ? cell.size() : 0;
    }
    return split;
}

/// Whether to split at spaces rather than at `other`. Spaces also occur inside cells, so they need more evidence.
bool spacesBeat(const Split& spaces, const Split& other) {
    if (spaces.width < 2 || spaces.rowsOfWidth * 10 < spaces.rows * 9) return false;
    if (other.delimiter == '\t' && spaces.even() && other.rowsOfWidth * 10 < other.rows * 9)
        return spaces.bytesInNumbers >= other.bytesInNumbers; // The columns are aligned with runs of tabs.
    return spaces.bytesInNumbers > other.bytesInNumbers && !other.rank().first &&
           (spaces.headerAgrees() || spaces.rowsOfNumbers == spaces.rows);
}

std::string optionFor(char delimiter) {
    return "--delimiter " + std::string(std::ranges::find(delimiterNames, delimiter, &Named<char>::value)->name);
}

/// Whether rows such as "1,5" or "1 250" are one number each. `whole` is a split that leaves them in one piece.
bool isOneColumn(const Split& best, const Split& whole, std::vector<std::string>& notes) {
    if (whole.width != 1 || whole.rows == 0 || whole.rows < best.rows || best.headerAgrees()) return false;
    if (!best.even() || (best.headerWidth == 1 && best.delimiter == ',')) {
        notes.push_back("Each line was read as one number. If it holds several, give " + optionFor(best.delimiter) +
                        ".");
        return true;
    }
    if (best.delimiter == ',' && best.headerWidth == 0)
        notes.push_back("The commas were read as delimiters. If each line is one number, give " + optionFor(';') + ".");
    return false;
}

} // namespace

char guessDelimiter(std::string_view text, std::size_t offset, Quoting quoting, std::vector<std::string>& notes,
                    Pacer& pacer) {
    std::vector<Split> splits;
    for (const char delimiter : {'\t', ';', '|', ','})
        splits.push_back(splitAt(delimiter, text, offset, quoting, pacer));
    const Split &semicolons = splits[1], &commas = splits[3], spaces = splitAt(' ', text, offset, quoting, pacer);

    const Split* best = nullptr;
    for (const Split& split : splits)
        if (split.width > 1 && (!best || split.rank() > best->rank())) best = &split;
    // A single column's header may hold spaces, and so may a few of its cells.
    if (best ? spacesBeat(spaces, *best) : spaces.width > 1 && spaces.rows * 2 > commas.rows) best = &spaces;
    if (!best || isOneColumn(*best, semicolons, notes)) return commas.occurs ? ';' : ',';

    for (const Split& other : splits)
        if (&other != best && other.width > 1 && other.even() && other.rank() == best->rank())
            notes.push_back("The rows can be split in two ways. They were read as with " + optionFor(best->delimiter) +
                            "; for the other way, give " + optionFor(other.delimiter) + ".");
    return best->delimiter;
}

} // namespace lloyd
