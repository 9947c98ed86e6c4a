#pragma once

#include <QString>

#include <string>

// What a column's name suggests. A hint counts only where the values bear it out: see roles.cpp.

namespace lloyd {

enum class NameHint {
    None,
    Identifier,      ///< Such as "CustomerID", "zip" or "Sample Number".
    MaybeIdentifier, ///< Such as "storeid" or "empno", where the end may be a part of the word.
    Cluster,         ///< The column that our own export adds.
    Class,           ///< Such as "label" or "species".
    Time,            ///< Such as "timestamp" or "created_at".
    Year,
    Calendar, ///< A month, a day or an hour.
    Amount,   ///< Such as "revenue" or "population", whose values may look like times by chance.
    Latitude,
    Longitude,
};

/// Splits a name into lower-case words: "CustomerID" and "customer_id" both give "customer id".
QString wordsOf(const std::string& name);

NameHint hintOf(const std::string& name);

/// Whether a name says nothing: it is empty, or one such as "V7" or "feature_2" that a program gave.
bool isPlaceholder(const std::string& name);

/// Returns a name with "#" in place of its numbers, so that "pixel7" and "pixel12" have the same stem. Columns with the
/// same stem are taken to share a unit, as are those with no name.
std::string stemOf(const std::string& name);

} // namespace lloyd
