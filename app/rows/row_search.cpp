#include "app/rows/row_search.h"

#include "app/tables/cell.h"
#include "app/tables/currency.h"
#include "app/tables/prepare/cell_values.h"
#include "app/tables/prepare/column_values.h"
#include "app/tables/table_words.h"
#include "compute/core/parallel.h"
#include "compute/core/portable.h"

#include <QRegularExpression>

#include <algorithm>

namespace lloyd {
namespace {

/// A condition that cannot be tested. The message is shown in place of the number of rows found.
struct BadQuery : Error {
    explicit BadQuery(const QString& message) : Error(message.toStdString()) {}
};

struct Comparison {
    std::size_t column;
    QString sign, value;
};

const QRegularExpression& signPattern() {
    static const QRegularExpression pattern("<=|>=|!=|<>|==|[<>=:]");
    return pattern;
}

std::string folded(const QString& text) {
    std::string result;
    foldText(text.toStdString(), result);
    return result;
}

QString unquoted(const QString& text) {
    const QString bare = text.trimmed();
    return bare.size() > 1 && bare.startsWith('"') && bare.endsWith('"') ? bare.sliced(1, bare.size() - 2) : bare;
}

/// A name in exactly the same spelling comes first, since two columns may differ in case alone.
std::optional<std::size_t> columnCalled(const Table& table, const QString& name) {
    const std::string wanted = folded(name);
    std::optional<std::size_t> alike;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const QString title = columnTitle(table.columns, column);
        if (title == name) return column;
        if (!alike && folded(title) == wanted) alike = column;
    }
    return alike;
}

/// A column's name may hold a sign too, so each sign is tried until what precedes it names a column.
std::optional<Comparison> comparisonIn(const Table& table, const QString& term) {
    for (const QRegularExpressionMatch& sign : signPattern().globalMatch(term))
        if (const auto column = columnCalled(table, unquoted(term.first(sign.capturedStart()))))
            return Comparison{*column, sign.captured().replace("==", "=").replace("<>", "!="),
                              term.sliced(sign.capturedEnd()).trimmed()};
    return {};
}

/// Splits a query at each "and" that is followed by a comparison, so that names and values may hold that word.
QStringList termsOf(const Table& table, const QString& query) {
    static const QRegularExpression joint(R"(\s+and\s+)", QRegularExpression::CaseInsensitiveOption);
    QStringList terms;
    qsizetype begin = 0;
    for (const QRegularExpressionMatch& match : joint.globalMatch(query)) {
        const QString term = query.sliced(begin, match.capturedStart() - begin),
                      rest = query.sliced(match.capturedEnd());
        const bool inName = !comparisonIn(table, term) && comparisonIn(table, query.sliced(begin));
        if (inName || term.count('"') % 2 == 1 || !comparisonIn(table, rest)) continue;
        terms << term;
        begin = match.capturedEnd();
    }
    return terms << query.sliced(begin);
}

/// The rows for which `holds` is true of some cell, in `column` if that is given. It gets the cell's folded text.
RowSet rowsWithCell(const Table& table, std::optional<std::size_t> column, Pacer& pacer,
                    const std::function<bool(const std::string&)>& holds) {
    const std::size_t rows = table.rowMap.inputRows();
    std::vector<std::uint64_t> words(divideUp(rows, 64));
    const auto search = [&](std::size_t begin, std::size_t end) {
        std::string text;
        const auto matches = [&](const std::string& cell) {
            foldText(cell, text);
            return holds(text);
        };
        table.cells->visit(64 * begin, std::min(rows, 64 * end) - 64 * begin, [&](std::size_t at, const TableRow& row) {
            if (column ? matches(row.cells[*column]) : std::ranges::any_of(row.cells, matches))
                words[at / 64] |= std::uint64_t{1} << at % 64;
        });
    };
    parallelFor(words.size(), divideUp(std::size_t{512}, table.columns.size()), pacer, Phase::Preparation, search);
    return RowSet(std::move(words));
}

RowSet rowsContaining(const Table& table, std::optional<std::size_t> column, const QString& text, Pacer& pacer) {
    return rowsWithCell(table, column, pacer, [part = folded(unquoted(text))](const std::string& cell) {
        return cell.find(part) != std::string::npos;
    });
}

/// Compares values with a range, which is one number, or the whole of a day. A gap meets no condition.
class RangeTest {
public:
    RangeTest(const QString& sign, double low, double high)
        : m_low(low),
          m_high(high),
          m_below(sign.contains('<') || sign == "!="),
          m_within(sign.contains('=') && sign != "!="),
          m_above(sign.contains('>') || sign == "!=") {}

    bool operator()(double value) const {
        return value < m_low ? m_below : value > m_high ? m_above : m_within && !std::isnan(value);
    }

private:
    double m_low, m_high;
    bool m_below, m_within, m_above;
};

/// Reads a number as the column writes its own, or else with the other decimal mark.
double typedNumber(const Column& column, const std::string& text) {
    const double number = amountIn(text, column.decimal, column.currency);
    return std::isnan(number) ? numberIn(text, column.decimal == '.' ? ',' : '.') : number;
}

RangeTest dateTest(const Table& table, const Comparison& comparison, Pacer& pacer) {
    const std::string text = unquoted(comparison.value).toStdString();
    const bool yearFirst = text.size() > 4 && isWhole(text.substr(0, 4));
    const double seconds = secondsIn(text, !yearFirst && hasDayFirst(table, comparison.column, false, pacer));
    if (std::isnan(seconds)) throw BadQuery("Write the date as 2024-01-31");
    const bool wholeDay = text.find(':') == std::string::npos;
    return {comparison.sign, seconds, wholeDay ? std::nextafter(seconds + 86'400, seconds) : seconds};
}

RowSet rowsComparing(const Table& table, const Comparison& comparison, Pacer& pacer) {
    const auto& [index, sign, value] = comparison;
    if (value.isEmpty()) throw BadQuery("Type a value after " + sign);
    if (sign == ":") return rowsContaining(table, index, value, pacer);
    const Column& column = table.columns[index];
    const std::string text = unquoted(value).toStdString();
    const double number = typedNumber(column, text);
    const bool orders = sign != "=" && sign != "!=";
    const ValueKind kind = valueKindOf(table, index);
    // A double cannot tell long identifiers apart, so their digits are compared.
    const bool longCode = !orders && text.size() > 15 && isWhole(text);
    if (kind != ValueKind::Category && !longCode) {
        const ColumnValues read = readColumn(table, index, pacer);
        const std::size_t rows = read.values.size();
        if (!orders && isMissing(text))
            return RowSet::where(rows, pacer,
                                 [&](std::size_t row) { return std::isnan(read.values[row]) == (sign == "="); });
        // Unix times are read as dates, but their cells show numbers, which the last case below compares.
        const bool dated = read.kind == ValueKind::Date && (kind == ValueKind::Date || std::isnan(number));
        if (dated || (read.kind == ValueKind::Number && !std::isnan(number))) {
            const RangeTest test = dated ? dateTest(table, comparison, pacer) : RangeTest(sign, number, number);
            return RowSet::where(rows, pacer, [&](std::size_t row) { return test(read.values[row]); });
        }
    }
    if (!orders)
        return rowsWithCell(table, index, pacer,
                            [whole = folded(unquoted(value)), equal = sign == "="](const std::string& cell) {
                                return (cell == whole) == equal;
                            });
    if (std::isnan(number)) throw BadQuery("Type a number after " + sign);
    return rowsWithCell(table, index, pacer, [&, test = RangeTest(sign, number, number)](const std::string& cell) {
        return test(numberIn(cell, column.decimal));
    });
}

SearchResult rowsMatching(const Table& table, const QString& term, Pacer& pacer) {
    if (const auto comparison = comparisonIn(table, term)) return {rowsComparing(table, *comparison, pacer)};
    SearchResult result{rowsContaining(table, {}, term, pacer)};
    const QRegularExpressionMatch sign = signPattern().match(term);
    if (result.rows.empty() && sign.capturedStart() > 0 && sign.captured() != ":" && unquoted(term) == term)
        result.remark = "No column is called “" + term.first(sign.capturedStart()).trimmed() + "”";
    return result;
}

} // namespace

void foldText(std::string_view text, std::string& folded) {
    folded.assign(text);
    bool ascii = true;
    for (char& letter : folded) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
        ascii &= static_cast<unsigned char>(letter) < 0x80;
    }
    if (ascii) return;
    QString wide = QString::fromStdString(folded).toCaseFolded().normalized(QString::NormalizationForm_D);
    // Only these marks are accents. Those of other scripts are vowels, or make other letters.
    wide.removeIf([](QChar letter) { return letter.unicode() >= 0x300 && letter.unicode() < 0x370; });
    folded = wide.toStdString();
}

SearchResult searchRows(const Table& table, const QString& query, Pacer& pacer) try {
    std::optional<RowSet> all;
    for (const QString& term : termsOf(table, query.trimmed())) {
        SearchResult one = rowsMatching(table, term, pacer);
        if (!one.remark.isEmpty()) return one;
        all = !all ? one.rows : RowSet::where(table.rowMap.inputRows(), pacer, [&](std::size_t row) {
            return all->contains(row) && one.rows.contains(row);
        });
    }
    return {all.value_or(RowSet())};
} catch (const BadQuery& fault) {
    return {{}, fault.what()};
}

} // namespace lloyd
