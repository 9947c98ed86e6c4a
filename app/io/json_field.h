#pragma once

#include <lloyd/error.h>

#include <QJsonArray>
#include <QJsonObject>

#include <string>
#include <vector>

namespace lloyd {

/// The error that a `JsonField` throws. Its message is a clause such as `"settings.k" is missing`.
class FieldError : public Error {
public:
    using Error::Error;
};

/// A value in a JSON document with its path, so that a wrong value is named in an error and never replaced by a
/// default.
class JsonField {
public:
    explicit JsonField(QJsonValue value, QString name = {}) : m_value(std::move(value)), m_name(std::move(name)) {}

    bool present() const { return !m_value.isUndefined(); }
    bool is(const QJsonValue& value) const { return m_value == value; }

    /// Returns a member of this object. Either of the two may be missing.
    JsonField operator[](const char* key) const;

    /// Returns the items of a list, or none if the field is missing.
    std::vector<JsonField> items() const;

    /// Returns the names of an object's members, or none if the field is missing.
    QStringList keys() const;

    /// Returns an object unchecked, or an empty one if the field is missing.
    QJsonObject object() const;

    QString text() const;
    std::vector<std::string> texts() const;
    bool flag() const;
    double number(double least = -1e308, double most = 1e308) const;
    qint64 whole(qint64 least, qint64 most) const;
    std::vector<double> numbers() const;

    /// Reads a whole number, which may be in quotes, as `jsonSeed` writes it.
    std::uint64_t seed() const;

    /// Returns the index of the field's text among `names`.
    int choice(const QStringList& names) const;

    /// Throws unless `holds`. `wanted` continues "... must be".
    void require(bool holds, const QString& wanted) const;

private:
    QJsonValue m_value;
    QString m_name;
};

/// Returns the seed as a number, or as text where a double would not hold it exactly.
QJsonValue jsonSeed(std::uint64_t seed);

QJsonArray jsonTexts(const std::vector<std::string>& texts);

template <typename Numbers>
QJsonArray jsonList(const Numbers& numbers) {
    QJsonArray list;
    for (const auto number : numbers) list.append(number);
    return list;
}

} // namespace lloyd
