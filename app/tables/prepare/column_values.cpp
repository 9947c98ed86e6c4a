#include "app/tables/prepare/column_values.h"

#include "app/io/number_text.h"
#include "app/tables/currency.h"
#include "app/tables/prepare/cell_values.h"
#include "app/tables/prepare/survey.h"
#include "app/tables/table_words.h"
#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/text.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <unordered_map>

namespace lloyd {
namespace {

using Form = Coding::Form;

Role roleOf(const Table& table, std::size_t column) {
    return table.preparation.roles.empty() ? Role::Measure : table.preparation.roles[column].role;
}

/// Numbers the different texts of a column in the order in which threads come upon them.
class LevelCodes {
public:
    using Known = std::unordered_map<std::string, double>;

    /// `seen` is the calling thread's own memory of earlier answers, which saves it the lock.
    double codeOf(const std::string& text, Known& seen, std::size_t most) {
        if (m_overflowed) return NAN;
        if (const auto found = seen.find(text); found != seen.end()) return found->second;
        const std::scoped_lock lock(m_mutex);
        const double code = m_codes.try_emplace(text, static_cast<double>(m_codes.size())).first->second;
        if (m_codes.size() > most) m_overflowed = true;
        return seen[text] = code;
    }

    bool overflowed() const { return m_overflowed; }

    /// Sorts the texts into `levels`, and returns each code's index there, or NaN for one that marks a gap.
    std::vector<double> sortInto(std::vector<std::string>& levels) const {
        std::vector<std::string> texts;
        for (const auto& [text, code] : m_codes) texts.push_back(text);
        dropMissingLevels(texts);
        std::vector<double> indices(m_codes.size(), NAN);
        for (const std::size_t index : naturalOrder(texts)) {
            indices[static_cast<std::size_t>(m_codes.at(texts[index]))] = static_cast<double>(levels.size());
            levels.push_back(std::move(texts[index]));
        }
        return indices;
    }

private:
    std::mutex m_mutex;
    Known m_codes;
    std::atomic<bool> m_overflowed = false;
};

/// One column on its way from cells to values.
struct Reading {
    ColumnValues* out = nullptr;
    const Coding* coding = nullptr;
    bool dayFirst = false;
    LevelCodes codes = {};
};

/// Like `secondsIn`, but in a column of dates a whole number is one too: 20240131, or a spreadsheet's count of days.
double secondsOfDate(const std::string& cell, bool dayFirst) {
    constexpr int dayOf1970 = 25'569;
    const std::size_t digits = cell.find_first_not_of("0123456789") == std::string::npos ? cell.size() : 0;
    if (digits == 5) return (std::stoi(cell) - dayOf1970) * 86'400.0;
    return secondsIn(digits == 8 ? std::string(cell).insert(6, 1, '-').insert(4, 1, '-') : cell, dayFirst);
}

void readCells(const Table& table, std::span<Reading> readings, std::size_t mostLevels, Pacer& pacer) {
    const auto read = [&](std::size_t begin, std::size_t end) {
        if (std::ranges::all_of(readings, [](const Reading& each) { return each.codes.overflowed(); })) return;
        std::vector<LevelCodes::Known> seen(readings.size());
        table.cells->visit(begin, end - begin, [&](std::size_t inputRow, const TableRow& row) {
            for (std::size_t j = 0; j < readings.size(); ++j) {
                ColumnValues& out = *readings[j].out;
                const Column& column = table.columns[out.column];
                double& value = out.values[inputRow];
                if (row.cells.size() != table.columns.size())
                    value = NAN; // Its cells cannot be matched to columns.
                else if (out.kind == ValueKind::Number)
                    value = amountIn(row.cells[out.column], column.decimal, column.currency);
                else if (out.kind == ValueKind::Date)
                    value = secondsOfDate(row.cells[out.column], readings[j].dayFirst);
                else
                    value = readings[j].codes.codeOf(row.cells[out.column], seen[j], mostLevels);
            }
        });
    };
    parallelFor(table.rowMap.inputRows(), divideUp(std::size_t{16'384}, table.columns.size()), pacer,
                Phase::Preparation, read);
}

void readNumbers(const StoredNumbers& cells, std::span<const std::size_t> columns, std::span<ColumnValues> out,
                 Pacer& pacer) {
    const auto read = [&](std::size_t begin, std::size_t end) {
        Buffer<double> part((end - begin) * columns.size());
        cells.read(begin, end - begin, columns, part.data());
        for (std::size_t j = 0; j < columns.size(); ++j)
            for (std::size_t row = begin; row < end; ++row)
                out[j].values[row] = part[(row - begin) * columns.size() + j];
    };
    parallelFor(out.front().values.size(), divideUp(std::size_t{32'768}, columns.size()), pacer, Phase::Preparation,
                read);
}

/// Replaces every value that is not a gap with what `change` makes of it, and finds the range.
template <typename Change>
void rewrite(ColumnValues& column, Pacer& pacer, Change change) {
    std::mutex mutex;
    column.low = column.high = NAN;
    parallelFor(column.values.size(), 1 << 15, pacer, [&](std::size_t begin, std::size_t end) {
        double low = INFINITY, high = -INFINITY;
        for (double& value : std::span(column.values.data() + begin, end - begin)) {
            value = std::isfinite(value) ? change(value) : NAN;
            low = std::min(low, value); // Both pass over a NaN in the second place.
            high = std::max(high, value);
        }
        if (low > high) return;
        const std::scoped_lock lock(mutex);
        column.low = std::fmin(column.low, low);
        column.high = std::fmax(column.high, high);
    });
}

void finishCategory(ColumnValues& column, const LevelCodes& codes, Pacer& pacer) {
    if (codes.overflowed()) {
        column = {column.column, ValueKind::Text};
        return;
    }
    const std::vector<double> indices = codes.sortInto(column.levels);
    rewrite(column, pacer, [&](double code) { return indices[static_cast<std::size_t>(code)]; });
}

void finishNumbers(ColumnValues& column, const Table& table, const Coding* coding, Pacer& pacer) {
    const Role role = roleOf(table, column.column);
    std::vector<double> marks = coding ? coding->fillValues : std::vector<double>();
    if (!coding && column.kind == ValueKind::Number && table.preparation.findsFillValues && role != Role::Identifier)
        marks =
            surveyNumbers(rowsOf({std::span<const double>(column.values.data(), column.values.size()), 1}), true, pacer)
                .front()
                .fillValues;
    const bool place = coding && coding->isPlace(), latitude = place && coding->form == Form::Latitude;
    const double least = !place ? -INFINITY : latitude ? -90 : -180, most = !place ? INFINITY : latitude ? 90 : 360;
    rewrite(column, pacer, [&](double value) {
        return value < least || value > most || std::ranges::find(marks, value) != marks.end() ? NAN : value;
    });
    if (role != Role::Date || column.kind != ValueKind::Number) return;
    for (const double unit : unixTimeUnits)
        if (couldBeUnixTime(column.low, column.high, unit)) {
            column.kind = ValueKind::Date;
            return rewrite(column, pacer, [unit](double value) { return value / unit; });
        }
}

} // namespace

const Coding* codingFor(const Table& table, std::size_t column) {
    const std::vector<Coding>& codings = table.preparation.codings;
    if (column < codings.size() && codings[column].column == column) return &codings[column];
    const auto found = std::ranges::find(codings, column, &Coding::column);
    return found == codings.end() ? nullptr : &*found;
}

ValueKind valueKindOf(const Table& table, std::size_t column) {
    if (const Coding* coding = codingFor(table, column)) {
        if (coding->form == Form::Levels || coding->form == Form::Boolean) return ValueKind::Category;
        return coding->form == Form::Time || table.columns[column].kind == ColumnKind::Date ? ValueKind::Date
                                                                                            : ValueKind::Number;
    }
    const Role role = roleOf(table, column);
    const ColumnKind kind = table.columns[column].kind;
    if (role == Role::Category || role == Role::Label) return ValueKind::Category;
    if (kind == ColumnKind::Date) return ValueKind::Date;
    const bool measured = role == Role::Measure && !table.preparation.roles.empty();
    return kind == ColumnKind::Text && !measured ? ValueKind::Category : ValueKind::Number;
}

std::vector<ColumnValues> readColumns(const Table& table, std::span<const std::size_t> columns, Pacer& pacer,
                                      std::size_t mostLevels) {
    if (columns.empty()) return {};
    const std::size_t rows = table.rowMap.inputRows();
    requireHostMemory(static_cast<double>(rows * columns.size() * sizeof(double)),
                      counted(rows, "row") + " of " + counted(columns.size(), "column"));
    std::vector<ColumnValues> all(columns.size());
    std::vector<Reading> readings(columns.size());
    for (std::size_t j = 0; j < columns.size(); ++j) {
        all[j] = {columns[j], valueKindOf(table, columns[j]), Buffer<double>(rows)};
        Reading& reading = readings[j];
        reading.out = &all[j];
        reading.coding = codingFor(table, columns[j]);
        if (all[j].kind == ValueKind::Date)
            reading.dayFirst = reading.coding ? reading.coding->dayFirst : hasDayFirst(table, columns[j], false, pacer);
    }
    const auto* numbers = dynamic_cast<const StoredNumbers*>(table.cells.get());
    const auto isStored = [&](const ColumnValues& each) {
        return each.kind == ValueKind::Number && numbers->storesNumbers(each.column);
    };
    if (numbers && std::ranges::all_of(all, isStored))
        readNumbers(*numbers, columns, all, pacer);
    else
        readCells(table, readings, mostLevels, pacer);
    for (const Reading& reading : readings)
        if (reading.out->kind == ValueKind::Category)
            finishCategory(*reading.out, reading.codes, pacer);
        else
            finishNumbers(*reading.out, table, reading.coding, pacer);
    return all;
}

ColumnValues readColumn(const Table& table, std::size_t column, Pacer& pacer, std::size_t mostLevels) {
    return std::move(readColumns(table, {&column, 1}, pacer, mostLevels).front());
}

QString valueText(const ColumnValues& column, double value) {
    if (std::isnan(value)) return "–";
    if (column.kind == ValueKind::Category) return oneLine(column.levels[static_cast<std::size_t>(value)]);
    if (column.kind == ValueKind::Date)
        return QString::fromStdString(shortTimeText(value, {.low = column.low, .high = column.high}));
    const double range = column.high - column.low;
    const double more = range > 0 ? std::ceil(std::log10(std::abs(value) / range)) - 1 : 3;
    return formatNumber(value, 4 + static_cast<int>(std::clamp(more, 0.0, 11.0)));
}

} // namespace lloyd
