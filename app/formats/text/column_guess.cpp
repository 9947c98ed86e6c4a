#include "app/formats/text/column_guess.h"

#include "app/tables/cell.h"
#include "app/tables/column_choice.h"
#include "app/tables/currency.h"
#include "app/tables/table_error.h"

#include <QDate>
#include <QRegularExpression>

#include <algorithm>

namespace lloyd {
namespace {

/// What the sample holds in one column.
struct Census {
    std::size_t numbers = 0, words = 0, wholes = 0;
    int points = 0, commas = 0; ///< The numbers that parse only with a decimal point, and only with a comma.
    std::string_view doubtful;  ///< A number that is valid with either mark, such as 1,250.
    std::string_view padded;    ///< A whole number with leading zeros.
    std::string_view withSign;  ///< A number with a currency or per cent sign.
    const Record* firstWord = nullptr;

    bool numeric() const { return numbers > 0 && numbers >= words; }
    bool allWhole() const { return numbers > 0 && wholes == numbers; }
};

Census takeCensus(Records rows, std::size_t column, std::string_view currency) {
    Census census;
    for (const Record& row : rows) {
        const std::string_view cell = row.cell(column);
        const double withPoint = amountIn(cell, '.', currency), withComma = amountIn(cell, ',', currency);
        if (std::isnan(withPoint) && std::isnan(withComma)) {
            if (!isMissing(cell) && ++census.words == 1) census.firstWord = &row;
            continue;
        }
        ++census.numbers;
        census.points += std::isnan(withComma);
        census.commas += std::isnan(withPoint);
        if (std::islessgreater(withPoint, withComma) && census.doubtful.empty()) census.doubtful = cell;
        if (withPoint == withComma) ++census.wholes;
        if (cell.size() > 2 && cell.starts_with('0') && isWhole(cell)) census.padded = cell;
        if (census.withSign.empty() && (hasUnitSign(cell) || (!currency.empty() && isWord(cell))))
            census.withSign = cell;
    }
    return census;
}

/// Dates such as 20240131, or a spreadsheet's count of days, are numbers too, so the column's name must say so.
bool holdsDateNumbers(const TextLayout& layout, std::size_t column) {
    static const QRegularExpression dateName("(?<![a-z])(date|datum)(?![a-z])",
                                             QRegularExpression::CaseInsensitiveOption);
    const auto couldBeDate = [&](const Record& row) {
        const std::string_view cell = row.cell(column);
        const bool dayCount = cell.size() == 5 && cell >= "20000" && cell < "60000"; // From 1954 to 2064.
        return isMissing(cell) || dayCount ||
               QDate::fromString(QString::fromLatin1(QByteArrayView(cell)), u"yyyyMMdd").isValid();
    };
    return QString::fromStdString(layout.names[column]).contains(dateName) &&
           std::ranges::all_of(layout.sample, couldBeDate);
}

ColumnKind kindOfColumn(const TextLayout& layout, std::size_t column, const Census& census) {
    if (!census.numeric())
        return census.firstWord && isDate(census.firstWord->cell(column)) ? ColumnKind::Date : ColumnKind::Text;
    if (!census.allWhole()) return ColumnKind::Number;
    // pandas calls the index that it once wrote "Unnamed: 0" when it saves the table again.
    const std::string& name = layout.names[column];
    const bool unnamed = name.empty() && std::ranges::any_of(layout.names, std::not_fn(&std::string::empty));
    if ((column == 0 && (unnamed || name == "#")) || name == "Unnamed: 0") return ColumnKind::RowNumber;
    if (holdsDateNumbers(layout, column)) return ColumnKind::Date;
    return census.padded.empty() || name.empty() ? ColumnKind::Number : ColumnKind::Text;
}

/// Chooses the columns whose numbers are parsed: those that were asked for, or else all numeric ones.
void useNumericColumns(const TextLayout& layout, std::span<const Census> censuses, const TableOptions& options,
                       ColumnPlan& plan) {
    if (!options.columns.empty()) {
        plan.used = findColumns(layout.names, options.columns);
        std::erase_if(plan.used, [&](std::size_t column) { return censuses[column].numbers < censuses[column].words; });
        return checkColumnCount(plan.used.size());
    }
    for (std::size_t column = 0; column < censuses.size(); ++column) {
        const Census& census = censuses[column];
        if (census.numeric())
            plan.used.push_back(column);
        else if (census.numbers == 0)
            plan.watches[column] = census.words > 0 ? ColumnPlan::Watch::Numbers : ColumnPlan::Watch::Anything;
    }
    if (options.exclude.empty()) checkColumnCount(std::ranges::count(plan.columns, ColumnKind::Number, &Column::kind));
}

/// Guesses the decimal mark where all numbers are ambiguous, such as 1,250. Whole numbers beside them suggest a
/// thousands separator, since with fixed decimals every number would have the mark.
char likelierDecimal(const TextLayout& layout, const Census& census, std::vector<std::string>& notes) {
    const char delimiter = layout.dialect.delimiter;
    const bool comma = census.doubtful.find(',') != std::string_view::npos;
    const bool thousands =
        comma ? delimiter == ',' || (delimiter != ';' && census.wholes > 0) : delimiter == ';' && census.wholes > 0;
    const char decimal = comma == thousands ? '.' : ',';
    if (comma || (delimiter != ',' && (delimiter != ' ' || census.wholes > 0)))
        notes.push_back(std::string(comma ? "The comma in " : "The point in ") + excerpt(census.doubtful) +
                        " was read as a " + (thousands ? "thousands separator" : "decimal mark") +
                        ". If it is not, give --decimal " + (decimal == '.' ? "comma." : "point."));
    return decimal;
}

/// Chooses decimal marks by majority, so that one stray "1,5" among decimal points is the cell that gets reported.
void guessDecimals(const TextLayout& layout, std::span<const Census> censuses, std::optional<char> likely,
                   ColumnPlan& plan) {
    int points = 0, commas = 0;
    const Census* doubtful = nullptr;
    for (const Census& census : censuses) {
        if (!census.numeric()) continue;
        points += census.points;
        commas += census.commas;
        if (!census.doubtful.empty() && (!doubtful || census.wholes > doubtful->wholes)) doubtful = &census;
    }
    if (points + commas > 0)
        plan.decimal = commas > points ? ',' : '.';
    else if (doubtful && likely && *likely != layout.dialect.delimiter)
        plan.decimal = *likely;
    else if (doubtful)
        plan.decimal = likelierDecimal(layout, *doubtful, plan.notes);

    plan.decimals.assign(censuses.size(), plan.decimal);
    std::vector<std::string> exceptions;
    for (const std::size_t column : plan.used) {
        const Census& census = censuses[column];
        if (points + commas == 0) plan.watches[column] = ColumnPlan::Watch::Marks;
        if (census.points != census.commas) plan.decimals[column] = census.commas > census.points ? ',' : '.';
        if (plan.decimals[column] != plan.decimal) exceptions.push_back(describeColumn(layout.names, column));
    }
    if (!exceptions.empty())
        plan.notes.push_back(std::string("Read with a decimal ") + (plan.decimal == '.' ? "comma" : "point") +
                             ", unlike the rest: " + listed(exceptions) + ". To allow one mark only, give --decimal.");
}

void noteSigns(const TextLayout& layout, std::span<const Census> censuses, ColumnPlan& plan) {
    std::vector<std::string> found;
    for (const std::size_t column : plan.used)
        if (const std::string_view cell = censuses[column].withSign; !cell.empty())
            found.push_back(excerpt(cell) + " in " + describeColumn(layout.names, column));
    if (!found.empty())
        plan.notes.push_back("Read without their currency or per cent signs: numbers such as " + listed(found) + ".");
}

void takeReading(const TableReading& reading, ColumnPlan& plan) {
    plan.columns = reading.columns;
    for (const std::size_t column : reading.used)
        if (reading.columns[column].kind == ColumnKind::Number) plan.used.push_back(column);
    plan.decimal = reading.dialect.decimal;
    for (const Column& column : reading.columns) plan.decimals.push_back(column.decimal);
    plan.watches.resize(reading.columns.size());
}

} // namespace

void planColumns(const TextLayout& layout, const TableOptions& options, ColumnPlan& plan, Pacer& pacer) {
    plan = {};
    if (options.reading) return takeReading(*options.reading, plan);
    std::vector<Census> censuses;
    for (std::size_t column = 0; column < layout.names.size(); ++column) {
        if (column % columnsPerPoll == 0) pacer.poll();
        censuses.push_back(takeCensus(layout.sample, column, layout.currencies[column]));
        plan.columns.push_back({layout.names[column], kindOfColumn(layout, column, censuses.back())});
    }
    // Numbers padded to a fixed width are not codes if they are all there is.
    if (std::ranges::count(plan.columns, ColumnKind::Number, &Column::kind) == 0)
        for (std::size_t column = 0; column < censuses.size(); ++column)
            if (censuses[column].numeric() && plan.columns[column].kind == ColumnKind::Text)
                plan.columns[column].kind = ColumnKind::Number;

    plan.decimal = layout.dialect.decimal;
    plan.decimals.assign(censuses.size(), plan.decimal);
    plan.watches.resize(censuses.size());
    useNumericColumns(layout, censuses, options, plan);
    if (!options.decimal) guessDecimals(layout, censuses, options.likelyDecimal, plan);
    for (std::size_t column = 0; column < censuses.size(); ++column) {
        plan.columns[column].decimal = plan.decimals[column];
        plan.columns[column].currency = layout.currencies[column];
        plan.columns[column].percent = censuses[column].withSign.find('%') != std::string_view::npos;
    }
    noteSigns(layout, censuses, plan);
}

} // namespace lloyd
