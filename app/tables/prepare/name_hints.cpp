#include "app/tables/prepare/name_hints.h"

#include <QRegularExpression>

namespace lloyd {

QString wordsOf(const std::string& name) {
    static const QRegularExpression between(R"([^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\p{N}))");
    return QString::fromStdString(name).replace(between, " ").simplified().toLower();
}

NameHint hintOf(const std::string& name) {
    using enum NameHint;
    // The first that matches wins.
    static const std::pair<QRegularExpression, NameHint> patterns[] = {
        {QRegularExpression(R"(^cluster( id| label)?( \d+)?$)"), Cluster},
        {QRegularExpression(R"(\b(lat|latitude|latitud|breitengrad)\b)"), Latitude},
        {QRegularExpression(R"(\b(lon|lng|long|longitude|longitud|längengrad)\b)"), Longitude},
        {QRegularExpression(R"(^(y|type|group|category|variety|cultivar|status)$|)"
                            R"(\b(class|classes?|klasse|label|target|outcome|species|diagnosis|truth)( id| \d)?$)"),
         Class},
        {QRegularExpression(
             R"(^(id|index|idx|row|rownames|obs|record|subject|participant|account|no|nr)$|\bid\b|)"
             R"(\b(id|uid|uuid|guid|key|code|sku|isbn|ean|upc|ssn|fips|zip|plz|phone|tel)( \d)?$|)"
             R"( (number|no|nr)$|(zip|post|postal|bar)code$|(nummer|postleitzahl)$|)"
             R"((user|customer|client|order|item|product|row|object|patient|session|account|record)id$)"),
         Identifier},
        {QRegularExpression(R"((?<!a|ac|b|gr|lip|liqu|flu|m|al|ol|oro)id$|(no|num|nbr)$|^(serial|postal|mrn)$)"),
         MaybeIdentifier},
        {QRegularExpression(R"(\b(year|yr|jahr|année|año)\b)"), Year},
        {QRegularExpression(R"(^(month|day|weekday|week|hour|minute|quarter|day of (week|month|year))$)"), Calendar},
        {QRegularExpression(
             R"(\b(time|timestamp|datetime|date|epoch|ts|unixtime|created|updated|modified|when)\b| at$|^t$)"),
         Time},
        {QRegularExpression(R"(\b(amount|assets|balance|budget|bytes|cap|costs?|count|debt|eur|gdp|income|population|)"
                            R"(prices?|profits?|revenues?|salary|sales|size|total|turnover|usd|volume|worth)\b)"),
         Amount},
    };
    if (name.empty() || name.size() > 200) return None;
    const QString words = wordsOf(name.ends_with('#') ? name + " number" : name);
    for (const auto& [pattern, hint] : patterns)
        if (pattern.match(words).hasMatch()) return hint;
    return None;
}

bool isPlaceholder(const std::string& name) {
    static const QRegularExpression placeholder(
        R"(^((v|x|a|c|f|var|col|column|att|attr|attribute|feat|feature) ?)?\d*$)");
    return placeholder.match(wordsOf(name)).hasMatch();
}

std::string stemOf(const std::string& name) {
    static const QRegularExpression number(R"(\d+([.,]\d+)?)");
    return QString::fromStdString(name).replace(number, "#").toStdString();
}

} // namespace lloyd
