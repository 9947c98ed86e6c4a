#include "app/formats/text/arff_header.h"

#include "app/tables/record_reader.h"

#include <QRegularExpression>

namespace lloyd {

std::optional<ArffHeader> arffHeaderOf(std::string_view text) {
    static const QRegularExpression declaration(
        R"re(^@(relation|data|attribute\s+(?|'([^']*)'|"([^"]*)"|([^\s{]+))))re",
        QRegularExpression::CaseInsensitiveOption);
    ArffHeader header;
    for (bool inData = false; header.end < text.size(); header.end = nextLine(text, header.end)) {
        const QByteArrayView line =
            QByteArrayView(text.substr(header.end, nextLine(text, header.end) - header.end)).trimmed();
        if (line.isEmpty() || line.startsWith('%')) continue;
        if (inData) return header;
        if (!line.startsWith('@')) break;
        const QRegularExpressionMatch match = declaration.match(QString::fromUtf8(line));
        if (!match.hasMatch()) break;
        if (match.hasCaptured(2)) header.names.push_back(match.captured(2).toStdString());
        inData = match.captured(1).toLower() == "data" && !header.names.empty();
    }
    return std::nullopt;
}

} // namespace lloyd
