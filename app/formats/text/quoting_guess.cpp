#include "app/formats/text/quoting_guess.h"

#include "app/tables/record_reader.h"

#include <algorithm>
#include <map>

namespace lloyd {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// How well some lines make a table when they are read in one way.
struct Fit {
    int even = 0, uneven = 0; ///< Records with the commonest number of cells, and the others.
    int strayQuotes = 0;

    int score() const { return even - uneven; }
};

using Stretches = std::array<std::string_view, 2>;

/// Returns the text to judge by: the first lines and, if the offset `sign` lies beyond them, the lines around it.
Stretches stretchesFor(std::string_view text, std::size_t sign) {
    constexpr std::size_t bytes = 32'000;
    const std::string_view top = text.substr(0, nextLine(text, bytes));
    if (sign < top.size()) return {top};
    // A line after an odd number of quotation marks starts inside a cell.
    std::size_t begin = text.rfind('\n', sign) + 1;
    for (auto quotes = std::ranges::count(text.substr(0, begin), '"'); quotes % 2 != 0;) {
        const std::size_t end = std::exchange(begin, previousLine(text, begin));
        quotes -= std::ranges::count(text.substr(begin, end - begin), '"');
    }
    return {top, text.substr(begin, nextLine(text, begin + bytes) - begin)};
}

Fit fitOf(const Stretches& stretches, const Dialect& dialect) {
    Fit fit;
    std::map<std::size_t, int> widths;
    for (const std::string_view text : stretches) {
        RecordReader reader(text, dialect);
        for (Record record; reader.next(record);) {
            if (record.reach() == 0) continue;
            fit.even = std::max(fit.even, ++widths[record.cells.size()]);
            ++fit.uneven;
            fit.strayQuotes += record.hasStrayQuote;
        }
    }
    fit.uneven -= fit.even;
    return fit;
}

} // namespace

bool guessLoneReturns(std::string_view text, std::size_t offset, Dialect dialect) {
    constexpr std::size_t mostBytes = 1 << 20;
    text = text.substr(offset, mostBytes);
    std::size_t sign = text.find('\r');
    while (sign != npos && !isLoneReturn(text, sign)) sign = text.find('\r', sign + 1);
    if (sign == npos) return text.find('\n') == npos;
    const Stretches stretches = stretchesFor(text, sign);
    dialect.loneReturns = false;
    const Fit asLetters = fitOf(stretches, dialect);
    dialect.loneReturns = true;
    return text.find('\n') == npos || fitOf(stretches, dialect).score() >= asLetters.score();
}

Quoting guessQuoting(std::string_view text, std::size_t offset, Dialect dialect) {
    text.remove_prefix(offset);
    const auto fitsBetter = [&](Quoting quoting, std::string_view mark) {
        const std::size_t sign = text.find(mark);
        if (sign == npos) return false;
        const Stretches stretches = stretchesFor(text, sign);
        dialect.quoting = Quoting::Double;
        const Fit standard = fitOf(stretches, dialect);
        dialect.quoting = quoting;
        const Fit other = fitOf(stretches, dialect);
        if (other.uneven > standard.uneven) return false;
        return other.score() > standard.score() || (quoting == Quoting::Backslash && other.even == standard.even &&
                                                    other.strayQuotes < standard.strayQuotes);
    };
    if (fitsBetter(Quoting::Backslash, "\\\"")) return Quoting::Backslash;
    if (fitsBetter(Quoting::Single, "'")) return Quoting::Single;
    // Tab-separated values have no quoting by their own standard, though spreadsheets give them that of CSV.
    return dialect.delimiter == '\t' && fitsBetter(Quoting::None, "\"") ? Quoting::None : Quoting::Double;
}

} // namespace lloyd
