#include "app/tables/prepare/cell_values.h"

#include "app/tables/cell.h"
#include "app/tables/column_choice.h"
#include "app/tables/currency.h"
#include "app/tables/table_error.h"
#include "app/tables/typed_rows.h"
#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"

#include <QDate>
#include <QRegularExpression>

#include <algorithm>
#include <atomic>
#include <numeric>

namespace lloyd {
namespace {

constexpr double secondsPerDay = 86'400;
constexpr qint64 julianDayOf1970 = 2'440'588;

bool isOneOf(std::string_view cell, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) {
        return QByteArrayView(cell).compare(QByteArrayView(word), Qt::CaseInsensitive) == 0;
    });
}

/// Parses a month's number or English name. Returns 0 for an unknown name.
int monthIn(QStringView part) {
    if (part.front().isDigit()) return part.toInt();
    const qsizetype place =
        QStringView(u"janfebmaraprmayjunjulaugsepoctnovdec").indexOf(part.left(3), 0, Qt::CaseInsensitive);
    return place % 3 == 0 ? static_cast<int>(place / 3) + 1 : 0;
}

/// Builds a date from its parts as written. `third` is empty for a date that has only a month and a year.
QDate dateOf(QStringView first, QStringView second, QStringView third, bool dayFirst) {
    const auto year = [](QStringView part) {
        return part.toInt() + (part.size() > 2 ? 0 : part.toInt() < 70 ? 2000 : 1900);
    };
    if (first.size() == 4 && first.front().isDigit())
        return {year(first), monthIn(second), third.empty() ? 1 : third.toInt()};
    if (third.empty()) return {year(second), monthIn(first), 1};
    if (first.front().isLetter() || (!dayFirst && second.front().isDigit())) std::swap(first, second);
    return {year(third), monthIn(second), first.toInt()};
}

/// Visits every input row, on all threads.
void visitRows(const Table& raw, Pacer& pacer, const TableCells::Visitor& visitor) {
    parallelFor(raw.rowMap.inputRows(), std::max<std::size_t>(32'768 / raw.columns.size(), 1), pacer,
                [&](std::size_t begin, std::size_t end) { raw.cells->visit(begin, end - begin, visitor); });
}

/// Returns the index of a cell's level, or NaN. Another file may spell a level in another case, or 1 as 1.0.
double levelIn(const std::string& cell, const std::vector<std::string>& levels, char decimal) {
    auto level = std::ranges::lower_bound(levels, cell);
    if (level == levels.end() || *level != cell) {
        const double number = numberIn(cell, decimal);
        level = std::ranges::find_if(levels, [&](const std::string& other) {
            return isOneOf(cell, {other}) || numberIn(other, decimal) == number;
        });
    }
    return level != levels.end() ? static_cast<double>(level - levels.begin()) : NAN;
}

/// Replaces coordinates that are not on Earth with NaN, such as the 91°, 181° of a ship with no position.
RowSource withoutImpossiblePlaces(RowSource values, std::span<const Coding> codings) {
    const auto placeOf = [&](Coding::Form form) {
        return static_cast<std::size_t>(std::ranges::find(codings, form, &Coding::form) - codings.begin());
    };
    const std::size_t latitude = placeOf(Coding::Form::Latitude), longitude = placeOf(Coding::Form::Longitude),
                      width = codings.size();
    if (latitude == width || longitude == width) return values;
    values.read = [=, read = std::move(values.read)](std::size_t first, std::size_t count, double* out) {
        read(first, count, out);
        for (double* row = out; row != out + count * width; row += width)
            if (std::abs(row[latitude]) > 90 || row[longitude] < -180 || row[longitude] > 360)
                row[latitude] = row[longitude] = NAN;
    };
    return values;
}

double valueIn(const std::string& cell, const Coding& coding, const Column& column) {
    switch (coding.form) {
    case Coding::Form::Boolean: return cell == "1" ? 1 : cell == "0" ? 0 : booleanIn(cell);
    case Coding::Form::Time: return secondsIn(cell, coding.dayFirst);
    case Coding::Form::Levels: return levelIn(cell, coding.levels, column.decimal);
    default: return amountIn(cell, column.decimal, column.currency);
    }
}

} // namespace

double booleanIn(std::string_view cell) {
    return isOneOf(cell, {"true", "yes", "t", "y"}) ? 1 : isOneOf(cell, {"false", "no", "f", "n"}) ? 0 : NAN;
}

double secondsIn(std::string_view cell, bool dayFirst) {
    enum Group { First = 1, Second, Third, Hour, Minute, Seconds, Half, ZoneSign, ZoneHour, ZoneMinute };
    static const QRegularExpression pattern(
        R"(^(?:(\d{1,4}|[a-z]{3,9})[-/. ]+(\d{1,4}|[a-z]{3,9})(?:[-/., ]+(\d{1,4}))?(?:[ T,]+|$))?)"
        R"((?:(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*([ap]m)?\s*(?:z|utc|gmt|([-+])(\d\d):?(\d\d)?)?)?$)",
        QRegularExpression::CaseInsensitiveOption);
    if (cell.empty() || cell.size() > 48) return NAN;
    // The commonest spelling is read much faster without the pattern.
    if (const std::optional<Value> moment = momentIn(cell); moment && moment->whole % 1'000'000 == 0)
        return static_cast<double>(moment->whole) / 1e6;
    const QString text = QString::fromLatin1(QByteArrayView(cell));
    const QRegularExpressionMatch match = pattern.match(text);
    if (!match.hasMatch()) return NAN;
    const auto whole = [&](Group group) { return match.capturedView(group).toInt(); };
    double seconds = 0;
    if (match.hasCaptured(First)) {
        const QDate date =
            dateOf(match.capturedView(First), match.capturedView(Second), match.capturedView(Third), dayFirst);
        if (!date.isValid()) return NAN;
        seconds = static_cast<double>(date.toJulianDay() - julianDayOf1970) * secondsPerDay;
    }
    int hour = whole(Hour);
    if (match.hasCaptured(Half)) hour = hour % 12 + (match.capturedView(Half).front().toLower() == 'p' ? 12 : 0);
    const int zone = (whole(ZoneHour) * 60 + whole(ZoneMinute)) * (match.capturedView(ZoneSign) == u"-" ? -1 : 1);
    return seconds + (hour * 60 + whole(Minute) - zone) * 60 + match.captured(Seconds).replace(',', '.').toDouble();
}

std::string timeText(double seconds) {
    seconds = std::round(std::clamp(seconds, -1e13, 1e13));
    const double days = std::floor(seconds / secondsPerDay);
    const QTime time = QTime(0, 0).addSecs(static_cast<int>(seconds - days * secondsPerDay));
    if (days == 0) return time.toString(Qt::ISODate).toStdString();
    const QString date = QDate::fromJulianDay(julianDayOf1970 + static_cast<qint64>(days)).toString(Qt::ISODate);
    return (time == QTime(0, 0) ? date : date + ' ' + time.toString(Qt::ISODate)).toStdString();
}

std::string shortTimeText(double seconds, const Coding& column) {
    // The hundredth of a day keeps a midnight that float32 rounded slightly down from falling on the day before.
    const bool days = column.high - column.low > 60 * secondsPerDay;
    return timeText(days ? std::floor(seconds / secondsPerDay + 0.01) * secondsPerDay : seconds);
}

bool isMissingLevel(std::string_view cell) {
    return isMissing(cell) && !isOneOf(cell, {"none"});
}

void dropMissingLevels(std::vector<std::string>& levels) {
    // Among other codes of two capitals, NA is North America or Namibia.
    const auto isCode = [](const std::string& level) {
        return level.size() == 2 &&
               std::ranges::all_of(level, [](char letter) { return letter >= 'A' && letter <= 'Z'; });
    };
    const bool codes = std::ranges::count_if(levels, isCode) > 2;
    std::erase_if(levels, [&](const std::string& level) { return isMissingLevel(level) && (!codes || level != "NA"); });
}

bool hasDayFirst(const Table& raw, std::size_t column, std::optional<bool> likely, Pacer& pacer) {
    std::atomic<std::ptrdiff_t> dayFirstLead = 0;
    std::atomic<bool> matters = false;
    visitRows(raw, pacer, [&](std::size_t, const TableRow& row) {
        const std::string& cell = row.cells[column];
        if (cell.size() > 4 && isWhole(cell.substr(0, 4))) return; // The year comes first.
        const double dayFirst = secondsIn(cell, true), monthFirst = secondsIn(cell, false);
        // A date written with points, such as 01.02.2024, has the day first and is not ambiguous.
        if (std::isnan(dayFirst) != std::isnan(monthFirst))
            dayFirstLead += std::isnan(dayFirst) ? -1 : 1;
        else if (std::islessgreater(dayFirst, monthFirst) && cell.find('.') > 2)
            matters = true;
    });
    if (dayFirstLead == 0 && matters && likely) return *likely;
    if (dayFirstLead == 0 && matters)
        throw TableError("the dates in " + describeColumn(raw.names(), column) +
                         " could have the day or the month first. Write them with the year first, as 2024-01-31");
    return dayFirstLead >= 0;
}

std::vector<std::string> levelsOf(const Table& raw, std::size_t column, Pacer& pacer) {
    constexpr std::size_t mostLevels = 256;
    std::optional<Categories> found = categoriesOf(raw, column, mostLevels, pacer);
    if (!found)
        throw TableError(describeColumn(raw.names(), column) + " has over " + grouped(mostLevels) +
                         " different values, which is too many for a category. Choose other columns with --columns");
    std::vector<std::string> levels = std::move(found->names);
    dropMissingLevels(levels);
    std::ranges::sort(levels);
    return levels;
}

RowSource columnValues(const Table& raw, std::span<const Coding> codings, Pacer& pacer) {
    // `places` indexes a virtual row that has the parsed columns first, and then the columns read from the cells.
    const std::size_t parsed = raw.used.size(), rows = raw.rowMap.inputRows();
    std::vector<std::size_t> parsedPlace(raw.columns.size(), parsed), places;
    for (std::size_t place = 0; place < parsed; ++place) parsedPlace[raw.used[place]] = place;
    std::vector<const Coding*> fromCells;
    for (const Coding& coding : codings) {
        const bool number = coding.form == Coding::Form::Number || coding.isPlace();
        const bool ready = number && parsedPlace[coding.column] < parsed;
        places.push_back(ready ? parsedPlace[coding.column] : parsed + fromCells.size());
        if (!ready) fromCells.push_back(&coding);
    }
    const std::size_t more = fromCells.size();
    if (more == 0 && places.size() == parsed && std::ranges::is_sorted(places))
        return withoutImpossiblePlaces({rows, parsed, raw.source.read}, codings);

    requireHostMemory(static_cast<double>(rows * more * sizeof(double)), counted(more, "column") + " of text");
    const auto others = std::make_shared<std::vector<double>>(rows * more, NAN);
    if (more > 0)
        visitRows(raw, pacer, [&](std::size_t inputRow, const TableRow& row) {
            if (row.cells.size() != raw.columns.size()) return; // Its cells cannot be matched to columns.
            for (std::size_t j = 0; j < more; ++j) {
                const std::size_t column = fromCells[j]->column;
                (*others)[inputRow * more + j] = valueIn(row.cells[column], *fromCells[j], raw.columns[column]);
            }
        });
    const auto read = [numbers = raw.source.read, others, places, parsed, more](std::size_t first, std::size_t count,
                                                                                double* out) {
        const std::size_t step = std::min(count, 16'384 / (parsed + 1) + 1);
        Buffer<double> values(step * parsed);
        for (std::size_t done = 0; done < count; done += step) {
            const std::size_t taken = std::min(step, count - done);
            if (parsed > 0) numbers(first + done, taken, values.data());
            for (std::size_t i = 0; i < taken; ++i)
                for (const std::size_t place : places)
                    *out++ = place < parsed ? values[i * parsed + place]
                                            : (*others)[(first + done + i) * more + place - parsed];
        }
    };
    return withoutImpossiblePlaces({rows, codings.size(), read}, codings);
}

} // namespace lloyd
