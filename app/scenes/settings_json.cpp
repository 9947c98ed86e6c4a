#include "app/scenes/settings_json.h"

#include "compute/methods/registry.h"

namespace lloyd {
namespace {

using enum Parameter::Type;

QJsonValue toJson(const Parameter& parameter, double value) {
    if (parameter.type == Choice)
        return QString::fromStdString(parameter.choices[static_cast<std::size_t>(value)].name);
    return parameter.type == Flag ? QJsonValue(value != 0) : QJsonValue(value);
}

double valueFrom(const JsonField& json, const Parameter& parameter) {
    if (parameter.type == Flag) return json.flag() ? 1 : 0;
    if (parameter.automatic && json.number(0, parameter.most) == 0) return 0;
    if (parameter.type == Real) return json.number(parameter.least, parameter.most);
    if (parameter.type == Whole)
        return static_cast<double>(
            json.whole(static_cast<qint64>(parameter.least), static_cast<qint64>(parameter.most)));
    QStringList names;
    for (const Parameter::Choice& choice : parameter.choices) names << QString::fromStdString(choice.name);
    return json.choice(names);
}

} // namespace

QJsonObject settingsToJson(const Settings& settings) {
    QJsonObject json{{"method", QString::fromStdString(settings.method().id)}, {"seed", jsonSeed(settings.seed)}};
    for (const Parameter& parameter : settings.method().parameters)
        if (const double value = settings[parameter.key];
            parameter.place != Parameter::Place::Hidden || value != parameter.initial)
            json[QString::fromStdString(parameter.key)] = toJson(parameter, value);
    return json;
}

Settings settingsFrom(const JsonField& json) {
    QStringList ids;
    for (const Method* method : methods()) ids << QString::fromStdString(method->id);
    Settings settings(*methods()[json["method"].present() ? json["method"].choice(ids) : 0]);
    for (const Parameter& parameter : settings.method().parameters)
        if (const JsonField field = json[parameter.key.c_str()]; field.present() || parameter.required)
            settings.set(parameter.key, valueFrom(field, parameter));
    settings.seed = json["seed"].seed();
    return settings;
}

} // namespace lloyd
