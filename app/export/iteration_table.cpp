#include "app/export/iteration_table.h"

#include <QByteArrayList>
#include <QLocale>

namespace lloyd {

std::optional<std::uint64_t> changedAt(std::span<const Frame> frames, std::size_t index) {
    const bool unlabelled = index > 0 && frames[index - 1].is(Step::Role::Other) && !frames[index - 1].labelledBy;
    if (frames[index].is(Step::Role::Edit) || unlabelled) return {};
    return frames[index].moved;
}

QByteArray iterationTable(const Method& method, std::span<const Frame> frames) {
    const auto exact = [](double value) { return QByteArray::number(value, 'g', QLocale::FloatingPointShortest); };
    const QByteArray objective = QByteArray::fromStdString(method.objective.key);
    QByteArray table = "iteration,clusters,changed_cluster,";
    if (!objective.isEmpty()) table += objective + "_after_assign," + objective + "_after_update,";
    table += "milliseconds\n";
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Frame& frame = frames[i];
        if (!frame.assigns()) continue;
        const bool updated = i + 1 < frames.size() && frames[i + 1].is(Step::Role::Update);
        const std::optional<std::uint64_t> changed = changedAt(frames, i);
        QByteArrayList cells{QByteArray::number(frame.iteration), QByteArray::number(frame.shown->count()),
                             changed ? QByteArray::number(qulonglong{*changed}) : QByteArray()};
        if (!objective.isEmpty())
            cells << exact(frame.objective) << (updated ? exact(frames[i + 1].objective) : QByteArray());
        cells << exact(frame.milliseconds);
        table += cells.join(',') + '\n';
    }
    return table;
}

} // namespace lloyd
