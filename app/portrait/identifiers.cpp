#include "app/portrait/identifiers.h"

#include "app/tables/prepare/name_hints.h"

#include <QRegularExpression>

#include <algorithm>

namespace lloyd {
namespace {

/// Whether a column is named for a person or a way to reach one. "customer" is, and "customer segment" is not.
bool hasPersonalName(const std::string& name) {
    static const QRegularExpression personal(
        R"(\b(customer|client|patient|employee|user|login|author|person|salesperson|salesman|rep|agent|manager|driver|)"
        R"(doctor|physician|teacher|student|member|owner|contact|host|guest|buyer|seller|donor|player|passenger|)"
        R"(assignee|reporter|sender|recipient|kunde|kunden|mitarbeiter|cliente|by) ?(name)?$|)"
        R"(^((first|middle|last|full|given|family|sur|nick|display|account|file|vor|nach) ?)?name$|)"
        R"(^(nom|prénom|nombre|apellidos?|nome|cognome|naam|navn|namn)$|\b(address|adresse|anschrift|dirección)\b|)"
        R"(\b(e ?mail|street|straße|strasse|phone|telephone|telefon|teléfono|mobile|fax|card|path|folder|url|iban|)"
        R"(passport)( \d)?$)");
    return personal.match(wordsOf(name)).hasMatch();
}

/// Whether a text could be a person's name, in any order: "Alice Berg", "BERG, Alice", "J. van der Berg".
bool couldBeFullName(const std::string& text) {
    static const QRegularExpression name(R"(^\p{Lu}[\p{L}'’.-]*,?( [\p{L}'’.-]+){0,2} \p{Lu}[\p{L}'’.-]*$)");
    return name.match(QString::fromStdString(text)).hasMatch();
}

bool numbersIdentify(const std::string& name, const ColumnRole* role, double low) {
    const bool guessedMeasure = role && role->role == Role::Measure && role->reason != "your choice";
    constexpr double leastPhoneNumber = 1e6;
    return (hintOf(name) == NameHint::Identifier && !guessedMeasure) ||
           (low >= leastPhoneNumber && hasPersonalName(name));
}

} // namespace

bool isLocator(const std::string& text) {
    // One slash alone is common in a category: "N/A", "TV/Radio". So are ranges, such as "10000-20000".
    static const QRegularExpression locator(R"(\S@\S+\.\w|://|^\d+(\.\d+){3}$|^[\da-fA-F]*(:[\da-fA-F]*){3,}$|)"
                                            R"(^(~|\.{1,2})?/\w|^[A-Za-z]:[\\/]|^\\\\|[\\/][^\\/]+\.[A-Za-z]\w{1,4}$|)"
                                            R"(^(?!\d+ ?- ?\d+$|\d{4}-\d\d-\d\d$)\+?([ ()-]*\d){7,}$)");
    return locator.match(QString::fromStdString(text)).hasMatch();
}

bool identifiesRows(const Table& table, const ColumnValues& column) {
    const ColumnRole* role = table.preparation.roles.empty() ? nullptr : &table.preparation.roles[column.column];
    const std::string& name = table.columns[column.column].name;
    if (role && role->role == Role::Identifier) return true;
    if (column.kind == ValueKind::Number) return numbersIdentify(name, role, column.low);
    if (column.kind != ValueKind::Category) return false;

    const std::size_t levels = column.levels.size();
    const auto count = [&](auto test) { return static_cast<std::size_t>(std::ranges::count_if(column.levels, test)); };
    if (2 * count(isLocator) > levels) return true;
    if (role && role->role == Role::Category && role->reason == "your choice") return false;
    // A flag such as "member" or "mobile" has two values, and names nobody.
    constexpr std::size_t leastPeople = 3, leastNames = 5;
    return 2 * levels > std::max<std::size_t>(table.rowMap.inputRows(), 20) ||
           (hasPersonalName(name) && (levels >= leastPeople || count(couldBeFullName) > 0)) ||
           (levels >= leastNames && 10 * count(couldBeFullName) >= 9 * levels);
}

} // namespace lloyd
