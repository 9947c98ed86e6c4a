#include "app/formats/text/numbers_as_names.h"

#include "app/tables/cell.h"

#include <algorithm>

namespace lloyd {
namespace {

/// Whether the row's numbers are three or more that rise in equal steps.
bool risesEvenly(const Record& row) {
    std::vector<double> numbers;
    for (const std::string_view cell : row.cells)
        if (const std::optional<double> number = parseNumber(cell)) numbers.push_back(*number);
    for (std::size_t i = 2; i < numbers.size(); ++i)
        if (numbers[i] - numbers[i - 1] != numbers[1] - numbers[0]) return false;
    return numbers.size() >= 3 && numbers[1] > numbers[0];
}

/// pandas names the columns of a bare array 0, 1, 2 and so on, after an empty cell if it writes the index too.
bool countsFromZero(const Record& row) {
    const std::size_t first = row.cells.front().empty() ? 1 : 0;
    for (std::size_t column = first; column < row.cells.size(); ++column)
        if (row.cells[column] != std::to_string(column - first)) return false;
    return true;
}

bool holdsOnlyFractions(const Record& row) {
    return std::ranges::all_of(row.cells, [](std::string_view cell) {
        return cell.empty() || cell.find_first_of(".,") != std::string_view::npos;
    });
}

bool liesBetween(std::string_view cell, double low, double high) {
    const double number = parseNumber(cell).value_or(0);
    return number >= low && number <= high;
}

} // namespace

bool holdsYears(const Record& row, Records below) {
    std::vector<std::size_t> columns;
    bool close = true;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const std::string_view cell = row.cells[column];
        if (!isNumeric(cell)) continue;
        if (!isWhole(cell) || !liesBetween(cell, 1800, 2100)) return false;
        const double year = numberIn(cell, '.');
        close = close && (columns.empty() || liesBetween(row.cells[columns.back()], year - 10, year + 10));
        columns.push_back(column);
    }
    close = close && columns.size() > 1;
    const auto isAlike = [&](std::size_t column) {
        const auto alike = [&](const Record& other) {
            return liesBetween(other.cell(column), close ? 1800 : 500, close ? 2100 : 8000);
        };
        return std::ranges::count_if(below, alike) * 4 > std::ssize(below);
    };
    return !columns.empty() && (close || std::ranges::any_of(row.cells, isWord)) &&
           std::ranges::none_of(columns, isAlike);
}

bool holdsAxis(const Record& row, Records below, char decimal) {
    constexpr std::size_t fewestNumbers = 5, fewestRows = 3;
    std::size_t count = 0, rises = 0;
    double previous = NAN;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const double number = numberIn(row.cells[column], decimal);
        if (std::isnan(number)) continue;
        if (number == previous) return false;
        rises += number > previous;
        previous = number;
        if (rises != 0 && rises != count) return false;
        ++count;
        double low = INFINITY, high = -INFINITY;
        for (const Record& other : below) {
            const double value = numberIn(other.cell(column), decimal);
            low = std::fmin(low, value);
            high = std::fmax(high, value);
        }
        if (number >= low - (high - low) && number <= high + (high - low)) return false;
    }
    // Cumulative counts rise along every row, including their total, so sorted rows below rule an axis out.
    const auto isSorted = [decimal](const Record& other) {
        std::vector<double> numbers;
        for (const std::string_view cell : other.cells)
            if (const double number = numberIn(cell, decimal); !std::isnan(number)) numbers.push_back(number);
        return std::ranges::is_sorted(numbers) || std::ranges::is_sorted(numbers, std::greater());
    };
    return count >= fewestNumbers && below.size() >= fewestRows && !std::ranges::all_of(below, isSorted);
}

Likelihood numbersAsNames(const Record& row, Records below) {
    using enum Likelihood;
    if (below.empty() || std::ranges::none_of(row.cells, isNumeric)) return Unlikely;
    const bool standsOut = risesEvenly(row) && std::ranges::none_of(below, risesEvenly);
    if (countsFromZero(row)) {
        const bool fractions = std::ranges::all_of(below, holdsOnlyFractions);
        if (row.cells.size() == 1) return fractions ? Possible : Unlikely;
        return fractions || row.cells.front().empty() || (standsOut && row.cells.size() > 3) ? Likely : Possible;
    }
    if (holdsYears(row, below) || (standsOut && !isNumeric(row.cells.front()))) return Likely;
    return standsOut || std::ranges::any_of(row.cells, isWord) ? Possible : Unlikely;
}

} // namespace lloyd
