#include "app/formats/text/header_lines.h"

#include "app/formats/text/numbers_as_names.h"
#include "app/tables/cell.h"
#include "app/tables/sample.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace lloyd {
namespace {

constexpr std::size_t mostSubheaders = 8;

using Cells = std::vector<std::string_view>;

/// Which columns hold numbers, to judge by the rows that have any.
class NumericColumns {
public:
    explicit NumericColumns(Records rows) {
        constexpr std::size_t mostRows = 50;
        std::vector<int> balance(usualWidth(rows.first(std::min(mostRows, rows.size()))));
        for (const Record& row : rows.first(std::min(mostRows, rows.size())))
            if (hasNumbers(row))
                for (std::size_t column = 0; column < balance.size(); ++column)
                    balance[column] += isNumeric(row.cell(column)) - isWord(row.cell(column));
        for (std::size_t column = 0; column < balance.size(); ++column)
            (balance[column] > 0 ? m_numeric : m_other).push_back(column);
    }

    bool empty() const { return m_numeric.empty(); }
    Cells inside(const Record& row) const { return pick(row, m_numeric); }
    Cells outside(const Record& row) const { return pick(row, m_other); }

private:
    static Cells pick(const Record& row, std::span<const std::size_t> columns) {
        Cells cells;
        for (const std::size_t column : columns) cells.push_back(row.cell(column));
        return cells;
    }

    std::vector<std::size_t> m_numeric, m_other;
};

std::size_t distinct(const Cells& cells) {
    return std::set(cells.begin(), cells.end()).size();
}

bool isType(std::string_view cell) {
    static const QRegularExpression type(R"(^<?(continuous|numeric|number|real|double|dbl|float\d*|int(eger|\d*))>?$)",
                                         QRegularExpression::CaseInsensitiveOption);
    return cell.size() < 16 && type.match(QString::fromUtf8(QByteArrayView(cell))).hasMatch();
}

/// Whether a space follows the first delimiter, as it does in a sentence such as "Survey, spring".
bool isSpaced(const Record& row) {
    return row.cells.size() > 1 && *(row.cells[1].data() - 1) == ' ';
}

enum class Line {
    Row,
    Doubtful, ///< One word in all the numeric columns, which may stand for "not measured".
    Header,
    Sparse, ///< One cell only, as pandas writes the name of an index.
};

Line judge(const Record& line, const NumericColumns& numeric, Records below) {
    Cells words = numeric.inside(line);
    if (std::ranges::any_of(words, isNumeric) || std::ranges::any_of(words, isMistypedNumber)) return Line::Row;
    std::erase_if(words, isMissing);
    if (words.empty())
        return std::ranges::count_if(line.cells, std::not_fn(&std::string_view::empty)) == 1 ? Line::Sparse : Line::Row;
    const auto repeatsWord = [&](const Record& row) {
        const Cells cells = numeric.inside(row);
        return std::ranges::find(cells, words.front()) != cells.end() && std::ranges::any_of(cells, isNumeric);
    };
    if (std::ranges::any_of(below, repeatsWord)) return Line::Row;
    const Cells labels = numeric.outside(line);
    const bool unlabelled = !labels.empty() && std::ranges::all_of(labels, &std::string_view::empty);
    return unlabelled || distinct(words) > 1 || isUnit(words.front()) || isType(words.front()) ? Line::Header
                                                                                               : Line::Doubtful;
}

} // namespace

std::size_t firstHeaderLine(Records sample, std::size_t found, char delimiter) {
    if (found == 0 || delimiter == ' ') return found;
    const NumericColumns numeric(sample.subspan(found + 1));
    const auto continues = [&](const Record& upper, const Record& lower) {
        const std::size_t width = lower.cells.size();
        // A line of two cells may just as well be a setting and its value.
        return upper.end == lower.offset && upper.cells.size() == width && upper.reach() > 1 &&
               (width > 2 || distinct(lower.cells) < width) && !upper.cells.front().starts_with('#') &&
               !upper.cells.front().ends_with(':') && (!isSpaced(upper) || isSpaced(lower)) &&
               std::ranges::all_of(numeric.inside(upper), isWord);
    };
    while (found > 0 && !numeric.empty() && continues(sample[found - 1], sample[found])) --found;
    return found;
}

std::size_t guessSubheaders(Records table) {
    const NumericColumns numeric(table.subspan(1));
    if (numeric.empty()) return 0;
    const Cells names = numeric.inside(table.front());
    std::size_t count = 0;
    for (std::size_t i = 1; i + 1 < table.size(); ++i) {
        const Records below = table.subspan(i + 1);
        if (isComment(table[i], table.front().cells.size())) break;
        // Numbers are names only where the first line does not tell the columns apart.
        const bool years = (distinct(names) < names.size() || names.back().empty()) && holdsYears(table[i], below);
        const Line line = years ? Line::Header : judge(table[i], numeric, below);
        if (line == Line::Row || (line == Line::Sparse && i == 1)) break;
        if (i > mostSubheaders) return 0;
        if (line != Line::Doubtful) count = i;
        if (line == Line::Sparse) break;
    }
    return count;
}

void completeNames(std::vector<std::string>& names, std::span<const std::vector<std::string>> subheaders) {
    for (const std::vector<std::string>& line : subheaders) {
        names.resize(std::max(names.size(), line.size()));
        // A merged cell is saved as its text and then empty cells.
        for (std::size_t column = 1; column < line.size() && &line == &subheaders.front(); ++column)
            if (names[column].empty() && !line[column].empty()) names[column] = names[column - 1];
        const std::multiset<std::string> before(names.begin(), names.end());
        for (std::size_t column = 0; column < line.size(); ++column) {
            std::string& name = names[column];
            const auto [same, after] = before.equal_range(name);
            if (!line[column].empty() && (name.empty() || std::next(same) != after))
                name += (name.empty() ? "" : " ") + line[column];
        }
    }
}

} // namespace lloyd
