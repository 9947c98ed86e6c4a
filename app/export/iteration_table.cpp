#include "app/export/iteration_table.h"

#include <QByteArrayList>
#include <QLocale>

namespace lloyd {

std::optional<std::uint64_t> changedAt(std::span<const Frame> frames, std::size_t index) {
    const FrameKind before = index > 0 ? frames[index - 1].kind : FrameKind::Seed;
    if (frames[index].kind == FrameKind::Edit || before == FrameKind::Add || before == FrameKind::Remove) return {};
    return frames[index].moved;
}

QByteArray iterationTable(std::span<const Frame> frames) {
    const auto exact = [](double value) { return QByteArray::number(value, 'g', QLocale::FloatingPointShortest); };
    QByteArray table = "iteration,clusters,changed_cluster,inertia_after_assign,inertia_after_update,milliseconds\n";
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Frame& frame = frames[i];
        if (frame.kind != FrameKind::Assign && frame.kind != FrameKind::Edit) continue;
        const bool updated = i + 1 < frames.size() &&
                             (frames[i + 1].kind == FrameKind::Update || frames[i + 1].kind == FrameKind::Repair);
        const std::optional<std::uint64_t> changed = changedAt(frames, i);
        const QByteArrayList cells{QByteArray::number(frame.iteration),
                                   QByteArray::number(frame.shown->count()),
                                   changed ? QByteArray::number(qulonglong{*changed}) : QByteArray(),
                                   exact(frame.inertia),
                                   updated ? exact(frames[i + 1].inertia) : QByteArray(),
                                   exact(frame.milliseconds)};
        table += cells.join(',') + '\n';
    }
    return table;
}

} // namespace lloyd
