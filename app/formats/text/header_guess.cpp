#include "app/formats/text/header_guess.h"

#include "app/formats/text/numbers_as_names.h"
#include "app/tables/cell.h"
#include "app/tables/sample.h"

#include <QRegularExpression>

#include <algorithm>

namespace lloyd {
namespace {

bool matches(const QRegularExpression& pattern, std::string_view cell) {
    return cell.size() < 40 && pattern.match(QString::fromUtf8(QByteArrayView(cell))).hasMatch();
}

/// What the rows of the table look like, against which the lines at its top are judged.
class Shape {
public:
    explicit Shape(Records sample) : m_cells(usualWidth(sample)), m_numeric(m_cells) {
        std::vector<int> balance(m_cells);
        for (const Record& row : sample) {
            if (row.cells.size() != m_cells || isComment(row, m_cells)) continue;
            m_width = std::max(m_width, row.reach());
            if (!hasNumbers(row)) continue;
            for (std::size_t column = 0; column < m_cells; ++column) {
                const CellKind kind = kindOf(row.cells[column]);
                m_numeric[column] = m_numeric[column] || kind == CellKind::Numeric;
                balance[column] += (kind == CellKind::Numeric) - (kind == CellKind::Word);
            }
        }
        for (std::size_t column = 0; column < m_cells; ++column)
            m_numeric[column] = m_numeric[column] && balance[column] >= 0;
        m_numericCount = static_cast<std::size_t>(std::ranges::count(m_numeric, true));
    }

    std::size_t width() const { return m_width; }
    bool hasNumericColumns() const { return m_numericCount > 0; }
    bool isRemark(const Record& row) const { return isComment(row, m_cells); }

    bool isData(const Record& row) const {
        return !isRemark(row) && row.cells.size() * 2 > m_width &&
               inNumericColumns(row, isNumeric) * 2 > m_numericCount;
    }

    bool isTitle(const Record& row) const {
        return isRemark(row) || (m_width > 1 && isWord(row.cells.front()) &&
                                 (row.reach() == 1 || (row.cells.size() != m_cells && !isData(row))));
    }

    /// The number of names in a row that could be the header, or else 0. `next` is the row below it.
    std::size_t namesIn(const Record& row, const Record& next) const {
        const auto words = static_cast<std::size_t>(std::ranges::count_if(row.cells, isWord));
        if (isRemark(row)) {
            const std::size_t mark = row.cells.front() == "#" && row.cells.size() > m_cells ? 1 : 0;
            return !isRemark(next) && hasNumbers(next) && !hasNumbers(row) && row.reach() - mark == m_width ? m_width
                                                                                                            : 0;
        }
        if (row.startsQuoted && next.startsQuoted && row.cells.size() + 1 == m_cells && !hasNumbers(row))
            return m_width;
        if (m_width > 1 && row.reach() == 1) return 0;
        const auto isName = [](std::string_view cell) { return isWord(cell) && !isMistypedNumber(cell); };
        const std::size_t shift = row.cells.size() + 1 == m_cells && !m_numeric.front() ? 1 : 0; // R's row names.
        const bool named =
            m_numericCount == 0 || inNumericColumns(row, isName, shift) > inNumericColumns(row, isNumeric, shift);
        return named && row.reach() * 2 >= m_width ? std::min(words, m_width) : 0;
    }

    /// Whether `lower` is the header rather than `upper`, which has as many names. It is, unless it looks like a row of
    /// units or of faulty data.
    bool displaces(const Record& lower, const Record& upper) const {
        if (lower.offset != upper.end || upper.cells.front().ends_with(':')) return true;
        if (m_numericCount <= 1) return upper.cells.front().find(' ') != std::string_view::npos && m_width == 1;
        return std::ranges::count_if(lower.cells, isUnit) * 2 < std::ssize(lower.cells);
    }

private:
    template <typename Test>
    std::size_t inNumericColumns(const Record& row, Test test, std::size_t shift = 0) const {
        std::size_t count = 0;
        for (std::size_t column = shift; column < m_cells; ++column)
            count += m_numeric[column] && test(row.cell(column - shift));
        return count;
    }

    std::size_t m_cells;     ///< The number of cells in a usual row.
    std::size_t m_width = 0; ///< `m_cells` less the trailing cells that are always empty.
    std::vector<bool> m_numeric;
    std::size_t m_numericCount = 0;
};

/// The line above the data with the most names. Lines such as "Samples,150" look like data, so a header is also
/// looked for after a blank line near the top.
std::optional<std::size_t> findNames(Records sample, const Shape& shape, std::size_t last) {
    constexpr std::size_t nearTheTop = 30;
    std::optional<std::size_t> best;
    std::size_t mostNames = 0;
    bool inData = false;
    for (std::size_t i = 0; i <= last; ++i) {
        if (inData && (best || i > nearTheTop)) break;
        const Record& row = sample[i];
        const std::size_t names = shape.namesIn(row, sample[std::min(i + 1, sample.size() - 1)]);
        const bool setApart =
            i > 0 && row.offset != sample[i - 1].end && i * 2 <= sample.size() && !shape.isRemark(row);
        if (names > 0 && (!inData || (setApart && names == shape.width())) && !(best && shape.isRemark(row)) &&
            (!best || names > mostNames || (names == mostNames && shape.displaces(row, sample[*best])))) {
            best = i;
            mostNames = names;
        }
        inData = inData || shape.isData(row);
    }
    return best;
}

} // namespace

bool isMistypedNumber(std::string_view cell) {
    static const QRegularExpression mistyped(
        R"(^(?=.*\d)(?![A-Za-z][_.]?\d\d?$|\d{4}[-QHM]\d\d?$)[-+\d.,]*.?[-+\d.,]*$)");
    return matches(mistyped, cell) && isWord(cell);
}

bool isUnit(std::string_view cell) {
    static const QRegularExpression unit(R"(^([(\[].*[)\]]|[kcmµn]?[mgl]|m?s|min|%|°[CF]?|k?(Hz|Pa)|.+/.+)$)");
    return matches(unit, cell);
}

TableTop guessTop(Records sample, bool titles, std::optional<bool> givenHeader) {
    const Shape shape(sample);
    TableTop top;
    while (titles && top.first + 1 < sample.size() && shape.isTitle(sample[top.first])) ++top.first;
    const Record& first = sample[top.first];
    const Records below = sample.subspan(top.first + 1);

    // Without numbers, nothing shows where the data begins.
    const std::size_t last = titles && shape.hasNumericColumns() ? sample.size() - 1 : top.first;
    if (const std::optional<std::size_t> names = findNames(sample, shape, last)) {
        top = {*names, true};
        if (shape.isRemark(sample[*names]) && sample[*names].cells.front() != "#")
            top.doubt = "it is a comment with a word for each column";
        else if (shape.width() == 1 && shape.hasNumericColumns())
            top.doubt = "it is a word above a column of numbers";
    } else if (const Likelihood chance = numbersAsNames(first, below); chance != Likelihood::Unlikely) {
        top.header = chance == Likelihood::Likely;
        top.doubt = top.header ? "its numbers are unlike those below" : "there are numbers in it";
    }
    return givenHeader ? TableTop{top.first, *givenHeader} : top;
}

} // namespace lloyd
