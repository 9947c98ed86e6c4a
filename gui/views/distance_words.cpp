#include "gui/views/distance_words.h"

#include "app/distances/metric_names.h"
#include "app/explore/distance_comparer.h"
#include "app/io/color_text.h"
#include "app/io/number_text.h"

namespace lloyd {
namespace {

QString unitOf(const Subject& subject, Metric metric) {
    if (metric == Metric::Cosine) return {};
    return metric == Metric::Dot ? subject.squaredUnit() : subject.words.unit;
}

} // namespace

QString rowName(const Subject& subject, std::size_t row, Argb color) {
    if (subject.image()) return hexOf(color);
    return QString(subject.words.row).toLower() + ' ' + formatCount(static_cast<double>(subject.rowNumber(row)));
}

QString matrixTitle(const Subject& subject, Metric metric) {
    return QString::fromStdString(titleOf(metric)) + ", " +
           (metric == Metric::Cosine ? "1 − cos" : unitOf(subject, metric));
}

QString formatCell(const Subject& subject, Metric metric, double value) {
    return (formatNumber(value, cellDigits) + ' ' + unitOf(subject, metric)).trimmed();
}

QString describe(const Subject& subject, const Neighborhood& neighborhood) {
    QStringList others;
    for (const auto& member : std::span(neighborhood.members).subspan(1)) {
        // Only the first neighbour gets its noun and unit, which leaves room for more of them.
        const QString name = rowName(subject, member.row, member.color);
        others << (others.isEmpty() ? name + " (" + formatCell(subject, neighborhood.metric, member.distance) + ')'
                                    : name.section(' ', -1) + " (" + formatNumber(member.distance, cellDigits) + ')');
    }
    const auto& own = neighborhood.members.front();
    return "Nearest to " + rowName(subject, own.row, own.color) + ": " +
           (others.isEmpty() ? "none" : others.join(", ")) + '.';
}

QString describe(const Subject& subject, const DistanceTimes& times) {
    const auto rows = static_cast<double>(times.rows);
    const QString matrix = QString::fromStdString(titleOf(times.metric)) + " among " +
                           (times.rows < subject.info.rows ? "the first " : "") +
                           formatCount(rows, qPrintable(QString(subject.words.row).toLower())) + " of " +
                           formatCount(static_cast<double>(subject.info.columns), "column") +
                           ". CPU: " + formatDuration(times.cpu) + ". ";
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
