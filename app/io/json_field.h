#pragma once

#include <lloyd/error.h>

#include <QJsonArray>
#include <QJsonObject>

#include <string>
#include <vector>

namespace lloyd {

/// What a `JsonField` throws. Its message is a clause such as `"settings.k" is missing`.
class FieldError : public Error {
public:
    using Error::Error;
};

/// A value in a JSON document that knows its place, so that a wrong one can be named and is never taken for a default.
class JsonField {
public:
    explicit JsonField(QJsonValue value, QString name = {}) : m_value(std::move(value)), m_name(std::move(name)) {}

    bool present() const { return !m_value.isUndefined(); }
    bool is(const QJsonValue& value) const { return m_value == value; }

    /// A member, which may be missing, of an object that may be missing too.
    JsonField operator[](const char* key) const;

    /// None if it is missing.
    std::vector<JsonField> items() const;

    /// The names of an object's members. None if it is missing.
    QStringList keys() const;

    QString text() const;
    std::vector<std::string> texts() const;
    bool flag() const;
    double number(double least = -1e308, double most = 1e308) const;
    qint64 whole(qint64 least, qint64 most) const;
    std::vector<double> numbers() const;

    /// A whole number, or one in quotes, as `jsonSeed` writes it.
    std::uint64_t seed() const;

    /// The index of its text among `names`.
    int choice(const QStringList& names) const;

    /// Throws unless `holds`. `wanted` continues "... must be".
    void require(bool holds, const QString& wanted) const;

private:
    QJsonValue m_value;
    QString m_name;
};

/// In quotes where a double would not hold it.
QJsonValue jsonSeed(std::uint64_t seed);

QJsonArray jsonTexts(const std::vector<std::string>& texts);

template <typename Numbers>
QJsonArray jsonList(const Numbers& numbers) {
    QJsonArray list;
    for (const auto number : numbers) list.append(number);
    return list;
}

} // namespace lloyd
