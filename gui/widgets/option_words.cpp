#include "gui/widgets/option_words.h"

#include <QRegularExpression>

namespace lloyd {

QString inWindowWords(QString message) {
    static const std::pair<QRegularExpression, QString> advice[] = {
        {QRegularExpression("name it in --columns"), "tick it in the preview"},
        {QRegularExpression("--exclude leaves"), "the preview leaves"},
        {QRegularExpression("columns with --columns"), "columns in the preview"},
        {QRegularExpression("give --no-header and --skip-rows (\\d+)"),
         "untick Header row and set Skip lines to \\1 in the preview"},
        {QRegularExpression("give --no-header"), "untick Header row in the preview"},
        {QRegularExpression("give --header-lines"), "set Header lines in the preview"},
        {QRegularExpression("give --keep-totals"), "tick Keep totals in the preview"},
        {QRegularExpression("give --quotes( \\w+)?"), "change Quotes in the preview"},
        {QRegularExpression("give --encoding"), "choose the encoding in the preview"},
        {QRegularExpression("give --header"), "tick Header row in the preview"},
        {QRegularExpression("give --sheet"), "choose it under Sheet in the preview"},
        {QRegularExpression("give --skip-rows"), "set Skip lines in the preview"},
        {QRegularExpression("give --decimal (\\w+)"), "choose the decimal \\1 in the preview"},
        {QRegularExpression("give --decimal"), "choose it in the preview"},
        {QRegularExpression("see --decimal"), "see the preview's decimal mark"},
        {QRegularExpression("give --delimiter (\\w+)"), "choose the delimiter “\\1” in the preview"},
        {QRegularExpression("give --delimiter"), "choose the delimiter in the preview"}};
    for (const auto& [option, control] : advice) message.replace(option, control);
    return message;
}

} // namespace lloyd
