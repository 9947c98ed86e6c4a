#include "app/formats/text/footer_guess.h"

#include "app/tables/cell.h"
#include "app/tables/sample.h"

#include <QRegularExpression>

#include <algorithm>

namespace lloyd {
namespace {

QRegularExpression labelPattern(const QString& words) {
    return QRegularExpression("^(" + words + R"()(\s*\(.*\))?\s*:?$)", QRegularExpression::CaseInsensitiveOption);
}

bool matches(const QRegularExpression& pattern, std::string_view cell) {
    return cell.size() <= 40 && pattern.match(QString::fromUtf8(QByteArrayView(cell))).hasMatch();
}

bool namesAverage(std::string_view cell) {
    static const QRegularExpression average = labelPattern("average|mean|median");
    return matches(average, cell);
}

/// Whether the record's first nonempty cell passes `isLabel`, and no earlier row has the same text in that column.
bool isLabelled(const Record& record, Records rows, bool (*isLabel)(std::string_view)) {
    const auto label = std::ranges::find_if_not(record.cells, &std::string_view::empty);
    if (label == record.cells.end() || !isLabel(*label)) return false;
    const auto column = static_cast<std::size_t>(label - record.cells.begin());
    return std::ranges::none_of(
        rows, [&](const Record& row) { return row.offset < record.offset && row.cell(column) == *label; });
}

} // namespace

bool namesTotal(std::string_view cell) {
    static const QRegularExpression total =
        labelPattern(R"((grand |sub-?)?totals?|totale|totaal|totalt|sum|summe|somme|suma|gesamt\w*|insgesamt)");
    return matches(total, cell);
}

std::size_t guessFooter(std::string_view text, const Dialect& dialect, std::size_t width, Records rows,
                        FooterTakes takes) {
    const char delimiter = dialect.delimiter;
    constexpr int mostLines = 30;
    const bool startsWithNumbers = isNumeric(rows.front().cells.front());
    std::size_t footer = text.size();
    Record record;
    int lines = 0;
    bool aboveTotal = false; // Whether the scan has passed a total that is left among the rows.
    for (std::size_t end = text.size(); end > rows.front().end && lines < mostLines; end = record.offset) {
        const std::size_t begin = previousLine(text, end);
        // A line with an odd number of quotation marks is the end of a cell of several lines.
        if (std::ranges::count(text.substr(begin, end - begin), '"') % 2 != 0) break;
        if (!dialect.loneReturns && begin > 0 && isLoneReturn(text, begin - 1)) break;
        RecordReader(text.substr(0, end), dialect, begin).next(record);
        if (width > 1 && isLabelled(record, rows, namesTotal)) {
            // A total is left to `findSumRows`, unless an average turns up above it. The lines below it are footer.
            if (!aboveTotal) footer = end;
            if (takes == FooterTakes::Totals || record.reach() == 1) footer = begin;
            aboveTotal = footer != begin;
        } else if (width > 1 && takes != FooterTakes::Notes && isLabelled(record, rows, namesAverage)) {
            footer = begin;
            aboveTotal = false;
        } else if (!aboveTotal && (record.reach() == 0 || isComment(record, width, dialect.hashRows))) {
            footer = begin;
        } else if (!aboveTotal && width > 1 && isWord(record.cells.front()) &&
                   (record.reach() == 1 || (delimiter == ' ' && record.cells.size() != width))) {
            // "Ann,," may be a row with missing values, unless a blank line or a total turns up above it.
            if (record.cells.size() != width || startsWithNumbers) footer = begin;
        } else {
            break;
        }
        lines += record.reach() > 0;
    }
    return footer;
}

} // namespace lloyd
