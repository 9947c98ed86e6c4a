#include "app/io/json_field.h"

#include <cmath>

namespace lloyd {
namespace {

constexpr qint64 largestExact = qint64{1} << 53;

} // namespace

JsonField JsonField::operator[](const char* key) const {
    require(!present() || m_value.isObject(), "an object");
    return JsonField(m_value.toObject().value(key), m_name.isEmpty() ? key : m_name + '.' + key);
}

std::vector<JsonField> JsonField::items() const {
    require(!present() || m_value.isArray(), "a list");
    const QJsonArray list = m_value.toArray();
    std::vector<JsonField> fields;
    fields.reserve(list.size());
    for (qsizetype i = 0; i < list.size(); ++i) fields.emplace_back(list[i], m_name + QString("[%1]").arg(i));
    return fields;
}

QStringList JsonField::keys() const {
    require(!present() || m_value.isObject(), "an object");
    return m_value.toObject().keys();
}

std::vector<std::string> JsonField::texts() const {
    std::vector<std::string> all;
    for (const JsonField& item : items()) all.push_back(item.text().toStdString());
    return all;
}

QJsonObject JsonField::object() const {
    keys(); // This call checks the type.
    return m_value.toObject();
}

QString JsonField::text() const {
    require(m_value.isString(), "text");
    return m_value.toString();
}

bool JsonField::flag() const {
    require(m_value.isBool(), "true or false");
    return m_value.toBool();
}

double JsonField::number(double least, double most) const {
    require(m_value.isDouble(), "a number");
    const double value = m_value.toDouble();
    if (value < least || value > most) require(false, QString("from %1 to %2").arg(least).arg(most));
    return value;
}

qint64 JsonField::whole(qint64 least, qint64 most) const {
    const double value = m_value.toDouble(NAN);
    require(value == std::floor(value) && value >= static_cast<double>(least) && value <= static_cast<double>(most),
            QString("a whole number from %1 to %2").arg(least).arg(most));
    return static_cast<qint64>(value);
}

std::vector<double> JsonField::numbers() const {
    std::vector<double> values;
    for (const JsonField& item : items()) values.push_back(item.number());
    return values;
}

std::uint64_t JsonField::seed() const {
    if (!m_value.isString()) return whole(0, largestExact);
    bool valid = false;
    const std::uint64_t value = m_value.toString().toULongLong(&valid);
    require(valid, "a whole number");
    return value;
}

int JsonField::choice(const QStringList& names) const {
    const auto index = static_cast<int>(names.indexOf(m_value.toString()));
    require(index >= 0, "one of " + names.join(", "));
    return index;
}

void JsonField::require(bool holds, const QString& wanted) const {
    if (!holds) throw FieldError(('"' + m_name + (present() ? "\" must be " + wanted : "\" is missing")).toStdString());
}

QJsonArray jsonTexts(const std::vector<std::string>& texts) {
    QJsonArray list;
    for (const std::string& text : texts) list.append(QString::fromStdString(text));
    return list;
}

QJsonValue jsonSeed(std::uint64_t seed) {
    return seed <= largestExact ? QJsonValue(static_cast<qint64>(seed)) : QJsonValue(QString::number(seed));
}

} // namespace lloyd
