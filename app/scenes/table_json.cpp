#include "app/scenes/table_json.h"

#include "app/scenes/preparation_json.h"
#include "app/tables/column_choice.h"
#include "app/tables/encoding.h"
#include "compute/core/limits.h"

#include <algorithm>

namespace lloyd {
namespace {

/// In the order of `ColumnKind`.
QStringList kindNames() {
    return {"number", "text", "date", "row-number"};
}

/// What `named` makes of a field's text.
template <typename T>
T namedIn(const JsonField& field, std::optional<T> (*named)(std::string_view), const char* wanted) {
    const std::optional<T> value = named(field.text().toStdString());
    field.require(value.has_value(), wanted);
    return value.value_or(T());
}

char delimiterIn(const JsonField& field) {
    return namedIn(field, delimiterNamed, "a mark of punctuation, a tab or a space");
}

char decimalIn(const JsonField& field) {
    return namedIn(field, decimalNamed, "a point or a comma");
}

Quoting quotingIn(const JsonField& field) {
    return namedIn(field, quotingNamed, "double, backslash, mixed, single or none");
}

std::string encodingIn(const JsonField& field) {
    return namedIn(field, encodingNamed, "an encoding such as utf-8");
}

QString textOf(char mark) {
    return QChar::fromLatin1(mark);
}

QString textOf(Quoting quoting) {
    return QString::fromUtf8(QByteArrayView(nameOf(quoting)));
}

/// A scene numbers columns and rows from 1.
QJsonArray jsonNumbers(const std::vector<std::size_t>& columns) {
    QJsonArray numbers;
    for (const std::size_t column : columns) numbers.append(static_cast<qint64>(column + 1));
    return numbers;
}

std::vector<std::size_t> indicesIn(const JsonField& list, std::size_t inFile) {
    std::vector<std::size_t> columns;
    for (const JsonField& number : list.items()) columns.push_back(number.whole(1, static_cast<qint64>(inFile)) - 1);
    return columns;
}

QJsonObject toJson(const TableReading& reading) {
    const Dialect& dialect = reading.dialect;
    QJsonArray columns;
    for (const Column& column : reading.columns)
        columns.append(QJsonObject{{"name", QString::fromStdString(column.name)},
                                   {"kind", kindNames()[static_cast<int>(column.kind)]},
                                   {"decimal", textOf(column.decimal)},
                                   {"percent", column.percent},
                                   {"currency", QString::fromStdString(column.currency)}});
    return {{"encoding", QString::fromStdString(dialect.encoding)},
            {"delimiter", textOf(dialect.delimiter)},
            {"decimal", textOf(dialect.decimal)},
            {"skip_rows", static_cast<qint64>(dialect.skipRows)},
            {"header", dialect.header},
            {"short_header", dialect.shortHeader},
            {"header_lines", static_cast<qint64>(dialect.subheaders + 1)},
            {"quotes", textOf(dialect.quoting)},
            {"lone_returns", dialect.loneReturns},
            {"hash_rows", dialect.hashRows},
            {"totals", jsonNumbers(dialect.sums)},
            {"footer_lines", static_cast<qint64>(dialect.footerLines)},
            {"sheet", QString::fromStdString(reading.sheet)},
            {"columns", columns},
            {"used", jsonNumbers(reading.used)}};
}

} // namespace

void addTableOptions(QJsonObject& data, const TableOptions& options) {
    addPreparationOptions(data, options);
    if (!options.sheet.empty()) data["sheet"] = QString::fromStdString(options.sheet);
    if (options.delimiter) data["delimiter"] = textOf(*options.delimiter);
    if (options.decimal) data["decimal"] = textOf(*options.decimal);
    if (options.encoding) data["encoding"] = QString::fromStdString(*options.encoding);
    if (options.header) data["header"] = *options.header;
    if (options.skipRows) data["skip_rows"] = static_cast<qint64>(*options.skipRows);
    if (options.subheaders) data["header_lines"] = static_cast<qint64>(*options.subheaders + 1);
    if (options.quoting) data["quotes"] = textOf(*options.quoting);
    if (options.keepsTotals) data["keep_totals"] = true;
    if (options.reading) data["reading"] = toJson(*options.reading);
    if (options.preparation) data["preparation"] = preparationToJson(*options.preparation);
}

TableOptions tableOptionsFrom(const JsonField& data) {
    TableOptions options;
    readPreparationOptions(data, options);
    if (data["sheet"].present()) options.sheet = data["sheet"].text().toStdString();
    if (data["delimiter"].present()) options.delimiter = delimiterIn(data["delimiter"]);
    if (data["decimal"].present()) options.decimal = decimalIn(data["decimal"]);
    if (data["encoding"].present()) options.encoding = encodingIn(data["encoding"]);
    if (data["header"].present()) options.header = data["header"].flag();
    if (data["skip_rows"].present()) options.skipRows = data["skip_rows"].whole(0, maxRows);
    if (data["header_lines"].present()) options.subheaders = data["header_lines"].whole(1, maxRows) - 1;
    if (data["quotes"].present()) options.quoting = quotingIn(data["quotes"]);
    options.keepsTotals = data["keep_totals"].present() && data["keep_totals"].flag();
    return options;
}

TableReading tableReadingFrom(const JsonField& json) {
    TableReading reading;
    Dialect& dialect = reading.dialect;
    dialect.encoding = encodingIn(json["encoding"]);
    dialect.delimiter = delimiterIn(json["delimiter"]);
    dialect.decimal = decimalIn(json["decimal"]);
    dialect.skipRows = json["skip_rows"].whole(0, maxRows);
    dialect.header = json["header"].flag();
    dialect.shortHeader = json["short_header"].flag();
    dialect.subheaders = json["header_lines"].whole(1, maxRows) - 1;
    dialect.quoting = quotingIn(json["quotes"]);
    dialect.loneReturns = json["lone_returns"].flag();
    dialect.hashRows = json["hash_rows"].flag();
    dialect.sums = indicesIn(json["totals"], maxRows);
    json["totals"].require(std::ranges::adjacent_find(dialect.sums, std::greater_equal()) == dialect.sums.end(),
                           "in ascending order");
    dialect.footerLines = json["footer_lines"].whole(0, maxRows);
    reading.sheet = json["sheet"].text().toStdString();
    for (const JsonField& column : json["columns"].items())
        reading.columns.push_back(
            {column["name"].text().toStdString(), static_cast<ColumnKind>(column["kind"].choice(kindNames())),
             decimalIn(column["decimal"]), column["percent"].flag(), column["currency"].text().toStdString()});
    json["columns"].require(reading.columns.size() > (dialect.shortHeader ? 1 : 0), "a list of the file's columns");
    reading.used = indicesIn(json["used"], reading.columns.size());
    json["used"].require(!reading.used.empty() && reading.used.size() <= maxColumns, "a list of column numbers");
    return reading;
}

QJsonObject modelColumnsToJson(const ModelColumns& columns) {
    QJsonObject json{{"names", jsonTexts(columns.names)},
                     {"numbers", jsonNumbers(columns.positions)},
                     {"in_file", static_cast<qint64>(columns.inFile)}};
    if (!columns.scaling.empty()) {
        json["mean"] = jsonList(columns.scaling.mean);
        json["deviation"] = jsonList(columns.scaling.deviation);
    }
    return json;
}

ModelColumns modelColumnsFrom(const JsonField& json, std::size_t count, std::size_t features) {
    ModelColumns columns;
    if (!json.present()) return columns;
    const auto listOf = [&](const char* key, std::size_t length) {
        const JsonField list = json[key];
        list.require(list.items().size() == length, QString("a list of %1").arg(length));
        return list;
    };
    columns.inFile = json["in_file"].whole(1, maxFileColumns);
    columns.names = listOf("names", count).texts();
    columns.positions = indicesIn(listOf("numbers", count), columns.inFile);
    if (json["mean"].present() || json["deviation"].present()) {
        columns.scaling.mean = listOf("mean", features).numbers();
        columns.scaling.deviation = listOf("deviation", features).numbers();
        json["deviation"].require(std::ranges::min(columns.scaling.deviation) > 0, "a list of numbers above 0");
    }
    return columns;
}

} // namespace lloyd
