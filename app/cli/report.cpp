#include "app/cli/report.h"

#include <algorithm>

namespace lloyd::cli {

QJsonArray jsonArray(std::span<const double> numbers) {
    QJsonArray array;
    for (const double number : numbers) array.append(number);
    return array;
}

QJsonArray jsonArray(std::span<const std::string> texts) {
    QJsonArray array;
    for (const std::string& text : texts) array.append(QString::fromStdString(text));
    return array;
}

QJsonArray jsonRows(std::span<const double> values, std::size_t columns) {
    QJsonArray rows;
    for (std::size_t first = 0; first < values.size(); first += columns)
        rows.append(jsonArray(values.subspan(first, columns)));
    return rows;
}

std::string printable(std::string text) {
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
    return text;
}

std::string rounded(double value, int digits) {
    return QString::number(value, 'g', digits).toStdString();
}

void addTimings(Report& report, const Phases& phases) {
    QJsonObject timings;
    std::string parts;
    double total = 0;
    for (const auto& [name, milliseconds] : phases) {
        timings[QString::fromStdString(name).replace(' ', '_')] = milliseconds;
        total += milliseconds;
        if (milliseconds >= 0.01) parts += (parts.empty() ? "" : ", ") + (name + (' ' + duration(milliseconds)));
    }
    timings["total"] = total;
    report.json["timings_ms"] = timings;
    report.text += "Took " + duration(total) + ": " + parts + ".\n";
}

void addStreamed(Report& report, bool streamed) {
    report.json["streamed"] = streamed;
    if (streamed) report.text += "The data did not fit in the GPU's memory, so it was streamed there for every pass.\n";
}

std::string aligned(const TextRows& rows, std::size_t leftAligned) {
    std::vector<qsizetype> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], QString::fromStdString(row[i]).size());
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const QString cell = QString::fromStdString(printable(row[i]));
            line +=
                (i < leftAligned ? cell.leftJustified(widths[i]) : cell.rightJustified(widths[i])).toStdString() + "  ";
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

} // namespace lloyd::cli
