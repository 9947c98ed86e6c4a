#include "gui/distances/words.h"

#include "app/distances/metric_names.h"
#include "app/io/color_text.h"
#include "app/session/distance_comparer.h"
#include "gui/format.h"

namespace lloyd {
namespace {

QString unitOf(const Data& data, Metric metric) {
    if (metric == Metric::Cosine) return {};
    return metric == Metric::Dot ? inertiaUnit(data) : inertiaUnit(data).chopped(1);
}

} // namespace

QString rowNoun(const Data& data) {
    return data.image() ? "Colour" : (data.tableFile() ? "Row" : "Point");
}

std::size_t rowNumber(const Data& data, std::size_t row) {
    return (data.tableFile() ? data.tableFile()->rowMap.inputRow(row) : row) + 1;
}

QString rowName(const Data& data, std::size_t row, Argb color) {
    if (data.image()) return hexOf(color);
    return rowNoun(data).toLower() + ' ' + formatCount(static_cast<double>(rowNumber(data, row)));
}

QString matrixTitle(const Data& data, Metric metric) {
    return QString::fromStdString(titleOf(metric)) + ", " +
           (metric == Metric::Cosine ? "1 − cos" : unitOf(data, metric));
}

QString formatCell(const Data& data, Metric metric, double value) {
    return (formatNumber(value, cellDigits) + ' ' + unitOf(data, metric)).trimmed();
}

QString describe(const Data& data, const Neighborhood& neighborhood) {
    QStringList others;
    for (const auto& member : std::span(neighborhood.members).subspan(1)) {
        // The first shows what the numbers are, which leaves room for more of them.
        const QString name = rowName(data, member.row, member.color);
        others << (others.isEmpty() ? name + " (" + formatCell(data, neighborhood.metric, member.distance) + ')'
                                    : name.section(' ', -1) + " (" + formatNumber(member.distance, cellDigits) + ')');
    }
    const auto& own = neighborhood.members.front();
    return "Nearest to " + rowName(data, own.row, own.color) + ": " + (others.isEmpty() ? "none" : others.join(", ")) +
           '.';
}

QString describe(const Data& data, const DistanceTimes& times) {
    const auto rows = static_cast<double>(times.rows);
    const QString matrix =
        QString::fromStdString(titleOf(times.metric)) + " among " + (times.rows < data.info.rows ? "the first " : "") +
        formatCount(rows, qPrintable(rowNoun(data).toLower())) + " of " +
        formatCount(static_cast<double>(data.info.columns), "column") + ". CPU: " + formatDuration(times.cpu) + ". ";
    if (!times.gpu) return matrix + "There is no GPU to compare with.";
    const auto timed = [&](double milliseconds) {
        const bool faster = milliseconds <= times.cpu;
        return formatDuration(milliseconds) + " (" +
               formatNumber(faster ? times.cpu / milliseconds : milliseconds / times.cpu, 3) +
               (faster ? "× as fast)" : "× as slow)");
    };
    return matrix + "GPU: " + timed(times.gpu->onDevice) + ", or " + timed(times.gpu->toHost) +
           " with the copy to the host. " +
           (times.gpu->sameBits ? "Checked: every cell has the same bits." : "The GPU's cells differ from the CPU's.");
}

} // namespace lloyd
