#include "app/tables/typed_rows.h"

#include "app/tables/cell.h"
#include "app/tables/currency.h"
#include "compute/core/parallel.h"
#include "compute/core/portable.h"

#include <QByteArrayView>

#include <algorithm>
#include <chrono>
#include <mutex>

namespace lloyd {
namespace {

/// Whether `text` is like `pattern`, in which 9 stands for any digit.
bool fits(std::string_view text, std::string_view pattern) {
    return std::ranges::equal(
        text, pattern, [](char letter, char wanted) { return wanted == '9' ? isDigit(letter) : letter == wanted; });
}

int digitsAt(std::string_view text, std::size_t first, std::size_t count) {
    int number = 0;
    for (std::size_t i = first; i < first + count; ++i) number = number * 10 + (i < text.size() ? text[i] - '0' : 0);
    return number;
}

std::optional<std::int64_t> microsecondsOfDay(std::string_view text) {
    if (text.size() < 8 || text.size() == 9 || !fits(text, std::string_view("99:99:99.999999").substr(0, text.size())))
        return std::nullopt;
    const std::int64_t hours = digitsAt(text, 0, 2), minutes = digitsAt(text, 3, 2), seconds = digitsAt(text, 6, 2);
    if (hours > 23 || minutes > 59 || seconds > 59) return std::nullopt;
    return ((hours * 60 + minutes) * 60 + seconds) * 1'000'000 + digitsAt(text, 9, 6);
}

/// As a number, a postal code would lose its leading zero and a telephone number its plus sign.
bool isCode(std::string_view text) {
    return (text.size() > 1 && text.starts_with('0') && isWhole(text)) ||
           (text.size() > 7 && text.starts_with('+') && isWhole(text.substr(1)));
}

Value valueIn(std::string_view text, char decimal, std::string_view currency = {}) {
    if (const double number = amountIn(text, decimal, currency); std::isfinite(number)) {
        if (isCode(text)) return {ValueType::Text, text};
        if (!isWhole(text.substr(text.starts_with('-') ? 1 : 0))) return {ValueType::Number, text, number};
        std::int64_t whole = 0;
        const bool held = std::from_chars(text.data(), text.data() + text.size(), whole).ec == std::errc();
        return {held ? ValueType::Integer : ValueType::Text, text, number, whole};
    }
    if (text == "inf" || text == "-inf") return {ValueType::Number, text, text == "inf" ? INFINITY : -INFINITY};
    for (const bool truth : {false, true})
        if (QByteArrayView(text).compare(truth ? "true" : "false", Qt::CaseInsensitive) == 0)
            return {ValueType::Boolean, text, 0, truth};
    return momentIn(text).value_or(Value{ValueType::Text, text});
}

ValueType commonType(ValueType one, ValueType other) {
    const auto [low, high] = std::minmax(one, other);
    const bool widens = (low == ValueType::Integer && high == ValueType::Number) ||
                        (low == ValueType::Date && high == ValueType::DateTime);
    return low == high || low == ValueType::Empty || widens ? high : ValueType::Text;
}

} // namespace

std::optional<Value> momentIn(std::string_view text) {
    using namespace std::chrono;
    if (const auto time = microsecondsOfDay(text)) return Value{ValueType::Time, text, 0, *time};
    if (!fits(text.substr(0, 10), "9999-99-99")) return std::nullopt;
    const year_month_day date = year(digitsAt(text, 0, 4)) / digitsAt(text, 5, 2) / digitsAt(text, 8, 2);
    if (!date.ok()) return std::nullopt;
    const std::int64_t midnight = sys_days(date).time_since_epoch().count() * microsecondsPerDay;
    if (text.size() == 10) return Value{ValueType::Date, text, 0, midnight};
    const auto time = text[10] == ' ' || text[10] == 'T' ? microsecondsOfDay(text.substr(11)) : std::nullopt;
    if (!time) return std::nullopt;
    return Value{ValueType::DateTime, text, 0, midnight + *time};
}

TypedRows::TypedRows(const Table& table, Pacer& pacer)
    : m_table(&table), m_typed(dynamic_cast<const TypedCells*>(table.cells.get())), m_types(table.columns.size()) {
    const std::size_t columns = m_types.size();
    std::mutex mutex;
    const auto survey = [&](std::size_t begin, std::size_t end) {
        std::vector<ValueType> types(columns);
        std::size_t overlong = 0;
        table.cells->visit(begin, end - begin, [&](std::size_t, const TableRow& row) {
            overlong += row.cells.size() > columns;
            for (std::size_t column = 0; column < std::min(columns, row.cells.size()); ++column) {
                if (types[column] == ValueType::Text) continue;
                const Value value = looseValueOf(row, column);
                if (value.type != ValueType::Text || !isMissing(value.text))
                    types[column] = commonType(types[column], value.type);
            }
        });
        const std::scoped_lock lock(mutex);
        std::ranges::transform(m_types, types, m_types.begin(), commonType);
        m_overlongRows += overlong;
    };
    parallelFor(table.rowMap.inputRows(), divideUp(std::size_t{16'384}, columns), pacer, survey);
    std::ranges::replace(m_types, ValueType::Empty, ValueType::Text);
    // An array has one type, though a column of its floats may happen to be whole.
    if (table.isArray && std::ranges::count(m_types, ValueType::Number) > 0)
        std::ranges::fill(m_types, ValueType::Number);
}

Value TypedRows::looseValueOf(const TableRow& row, std::size_t column) const {
    if (column >= row.cells.size()) return {};
    const std::string& text = row.cells[column];
    if (m_typed && row.written[column].starts_with('"')) return {ValueType::Text, text};
    if (text.empty()) return {};
    if (column >= m_types.size()) return valueIn(text, m_table->dialect.decimal);
    return valueIn(text, m_table->columns[column].decimal, m_table->columns[column].currency);
}

Value TypedRows::valueOf(const TableRow& row, std::size_t column) const {
    Value value = looseValueOf(row, column);
    // In a column of measurements, a few words do not turn the numbers into text.
    const bool isText = column >= m_types.size() ||
                        (m_types[column] == ValueType::Text && m_table->columns[column].kind != ColumnKind::Number);
    if (!m_typed && isText && value.type != ValueType::Empty) value.type = ValueType::Text;
    return value;
}

} // namespace lloyd
