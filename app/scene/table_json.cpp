#include "app/scene/table_json.h"

#include "app/tables/column_choice.h"
#include "compute/core/limits.h"

#include <algorithm>

namespace lloyd {
namespace {

QJsonArray jsonTexts(const std::vector<std::string>& texts) {
    QJsonArray list;
    for (const std::string& text : texts) list.append(QString::fromStdString(text));
    return list;
}

std::vector<std::string> textsFrom(const JsonField& list) {
    std::vector<std::string> texts;
    for (const JsonField& item : list.items()) texts.push_back(item.text().toStdString());
    return texts;
}

/// What `named` makes of a field's text, or nothing if the field is missing.
template <typename T>
std::optional<T> namedIn(const JsonField& field, std::optional<T> (*named)(std::string_view), const char* wanted) {
    if (!field.present()) return std::nullopt;
    const std::optional<T> value = named(field.text().toStdString());
    field.require(value.has_value(), wanted);
    return value;
}

} // namespace

void addTableOptions(QJsonObject& data, const TableOptions& options) {
    data["columns"] = jsonTexts(options.columns);
    if (options.standardize) data["standardize"] = true;
    if (options.delimiter) data["delimiter"] = QString(QLatin1Char(*options.delimiter));
    if (options.decimal) data["decimal"] = QString(QLatin1Char(*options.decimal));
    if (options.encoding) data["encoding"] = QString::fromUtf8(QByteArrayView(nameOf(*options.encoding)));
    if (options.header) data["header"] = *options.header;
    if (options.skipRows) data["skip_rows"] = static_cast<qint64>(*options.skipRows);
}

TableOptions tableOptionsFrom(const JsonField& data) {
    TableOptions options;
    options.columns = textsFrom(data["columns"]);
    options.standardize = data["standardize"].present() && data["standardize"].flag();
    options.delimiter = namedIn(data["delimiter"], delimiterNamed, "a mark of punctuation, a tab or a space");
    options.decimal = namedIn(data["decimal"], decimalNamed, "a point or a comma");
    options.encoding = namedIn(data["encoding"], encodingNamed, "an encoding such as utf-8");
    if (data["header"].present()) options.header = data["header"].flag();
    if (data["skip_rows"].present()) options.skipRows = data["skip_rows"].whole(0, maxRows);
    return options;
}

QJsonObject modelColumnsToJson(const ModelColumns& columns) {
    QJsonArray numbers;
    for (const std::size_t position : columns.positions) numbers.append(static_cast<qint64>(position + 1));
    QJsonObject json{
        {"names", jsonTexts(columns.names)}, {"numbers", numbers}, {"in_file", static_cast<qint64>(columns.inFile)}};
    if (!columns.scaling.empty()) {
        json["mean"] = jsonList(columns.scaling.mean);
        json["deviation"] = jsonList(columns.scaling.deviation);
    }
    return json;
}

ModelColumns modelColumnsFrom(const JsonField& json, std::size_t count) {
    ModelColumns columns;
    if (!json.present()) return columns;
    const auto eachColumn = [&](const char* key) {
        const JsonField list = json[key];
        list.require(list.items().size() == count, "a list as long as the shift");
        return list;
    };
    const qint64 inFile = json["in_file"].whole(1, maxFileColumns);
    columns.inFile = inFile;
    columns.names = textsFrom(eachColumn("names"));
    for (const JsonField& number : eachColumn("numbers").items())
        columns.positions.push_back(number.whole(1, inFile) - 1);
    if (json["mean"].present() || json["deviation"].present()) {
        columns.scaling.mean = eachColumn("mean").numbers();
        columns.scaling.deviation = eachColumn("deviation").numbers();
        json["deviation"].require(std::ranges::min(columns.scaling.deviation) > 0, "a list of numbers above 0");
    }
    return columns;
}

} // namespace lloyd
