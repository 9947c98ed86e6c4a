#include "app/scenes/preparation_json.h"

#include <algorithm>

namespace lloyd {
namespace {

// Each list of names is in the order of its enumeration.
QStringList formNames() {
    return {"number", "boolean", "time", "levels", "latitude", "longitude"};
}

QStringList unitNames() {
    return {"own", "z-scores", "metres"};
}

QStringList treatmentNames() {
    return {"automatic", "own-units", "as-is"};
}

QString nameOf(Role role) {
    return QString::fromUtf8(QByteArrayView(roleNames[static_cast<int>(role)]));
}

Role roleIn(const JsonField& field) {
    QStringList names;
    for (std::size_t role = 0; role < roleNames.size(); ++role) names << nameOf(static_cast<Role>(role));
    return static_cast<Role>(field.choice(names));
}

QJsonObject toJson(const Coding& coding) {
    QJsonObject json{{"form", formNames()[static_cast<int>(coding.form)]},
                     {"low", coding.low},
                     {"high", coding.high},
                     {"gap_value", coding.gapValue}};
    if (coding.logScale > 0) json["log_scale"] = coding.logScale;
    if (!coding.fillValues.empty()) json["fill_values"] = jsonList(coding.fillValues);
    if (coding.form == Coding::Form::Levels) json["levels"] = jsonTexts(coding.levels);
    if (coding.form == Coding::Form::Time) json["day_first"] = coding.dayFirst;
    return json;
}

Coding codingFrom(const JsonField& json, std::size_t column) {
    constexpr double most = std::numeric_limits<double>::max();
    Coding coding{.column = column,
                  .form = static_cast<Coding::Form>(json["form"].choice(formNames())),
                  .logScale = json["log_scale"].present() ? json["log_scale"].number(0, most) : 0,
                  .low = json["low"].number(-most, most),
                  .high = json["high"].number(-most, most),
                  .gapValue = json["gap_value"].number(-most, most)};
    for (const JsonField& value : json["fill_values"].items()) coding.fillValues.push_back(value.number(-most, most));
    if (coding.form == Coding::Form::Time) coding.dayFirst = json["day_first"].flag();
    if (coding.form != Coding::Form::Levels) return coding;
    coding.levels = json["levels"].texts();
    json["levels"].require(!coding.levels.empty() && std::ranges::is_sorted(coding.levels), "a sorted list of texts");
    return coding;
}

} // namespace

void addPreparationOptions(QJsonObject& data, const TableOptions& options) {
    data["columns"] = jsonTexts(options.columns);
    data["treatment"] = treatmentNames()[static_cast<int>(options.treatment)];
    if (!options.exclude.empty()) data["exclude"] = jsonTexts(options.exclude);
    if (options.standardize) data["standardize"] = *options.standardize;
    if (options.logs) data["log"] = jsonTexts(*options.logs);
    if (options.fillsGaps) data["gaps"] = *options.fillsGaps ? "fill" : "drop";
    QJsonObject roles;
    for (const auto& [column, role] : options.roles) roles[QString::fromStdString(column)] = nameOf(role);
    if (!roles.isEmpty()) data["roles"] = roles;
}

void readPreparationOptions(const JsonField& data, TableOptions& options) {
    options.columns = data["columns"].texts();
    options.exclude = data["exclude"].texts();
    options.treatment = static_cast<Treatment>(data["treatment"].choice(treatmentNames()));
    if (data["standardize"].present()) options.standardize = data["standardize"].flag();
    if (data["log"].present()) options.logs = data["log"].texts();
    if (data["gaps"].present()) options.fillsGaps = data["gaps"].choice({"drop", "fill"}) == 1;
    for (const QString& column : data["roles"].keys())
        options.roles[column.toStdString()] = roleIn(data["roles"][qUtf8Printable(column)]);
}

QJsonObject preparationToJson(const Preparation& preparation) {
    QJsonArray roles, codings;
    for (const auto& [role, reason] : preparation.roles)
        roles.append(QJsonObject{{"role", nameOf(role)}, {"reason", QString::fromStdString(reason)}});
    for (const Coding& coding : preparation.codings) codings.append(toJson(coding));
    QJsonObject json{{"roles", roles},
                     {"codings", codings},
                     {"finds_fill_values", preparation.findsFillValues},
                     {"fills_gaps", preparation.fillsGaps},
                     {"unit", unitNames()[static_cast<int>(preparation.unit)]},
                     {"mean", jsonList(preparation.scaling.mean)},
                     {"deviation", jsonList(preparation.scaling.deviation)}};
    if (const auto& origin = preparation.origin)
        json["origin"] =
            QJsonObject{{"latitude", origin->latitude}, {"longitude", origin->longitude}, {"globe", origin->globe}};
    return json;
}

Preparation preparationFrom(const JsonField& json, const TableReading& reading) {
    Preparation preparation{.findsFillValues = json["finds_fill_values"].flag(),
                            .fillsGaps = json["fills_gaps"].flag(),
                            .unit = static_cast<Preparation::Unit>(json["unit"].choice(unitNames())),
                            .scaling = {json["mean"].numbers(), json["deviation"].numbers()}};
    for (const JsonField& item : json["roles"].items())
        preparation.roles.push_back({roleIn(item["role"]), item["reason"].text().toStdString()});
    json["roles"].require(preparation.roles.empty() || preparation.roles.size() == reading.columns.size(),
                          "a list with one for each column");
    const std::vector<JsonField> codings = json["codings"].items();
    json["codings"].require(codings.size() == reading.used.size(), "a list with one for each used column");
    for (std::size_t index = 0; index < codings.size(); ++index)
        preparation.codings.push_back(codingFrom(codings[index], reading.used[index]));

    if (const JsonField origin = json["origin"]; origin.present()) {
        preparation.origin = {origin["latitude"].number(-90, 90), origin["longitude"].number(-180, 360),
                              origin["globe"].flag()};
        const auto count = [&](Coding::Form form) {
            return std::ranges::count(preparation.codings, form, &Coding::form);
        };
        origin.require(count(Coding::Form::Latitude) == 1 && count(Coding::Form::Longitude) == 1,
                       "that of one latitude and one longitude");
    }
    const auto& [mean, deviation] = preparation.scaling;
    json["mean"].require(mean.empty() || mean.size() == preparation.features().size(), "a number for each feature");
    json["deviation"].require(deviation.size() == mean.size() &&
                                  std::ranges::all_of(deviation, [](double value) { return value > 0; }),
                              "a number above 0 for each mean");
    return preparation;
}

} // namespace lloyd
