#include "app/session/iteration_table.h"

#include <QByteArrayList>
#include <QLocale>

namespace lloyd {

QByteArray iterationTable(std::span<const Frame> frames) {
    const auto exact = [](double value) { return QByteArray::number(value, 'g', QLocale::FloatingPointShortest); };
    QByteArray table = "iteration,clusters,changed_cluster,inertia_after_assign,inertia_after_update,milliseconds\n";
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Frame& frame = frames[i];
        if (frame.kind != FrameKind::Assign && frame.kind != FrameKind::Edit) continue;
        const bool updated = i + 1 < frames.size() &&
                             (frames[i + 1].kind == FrameKind::Update || frames[i + 1].kind == FrameKind::Repair);
        const QByteArrayList cells{QByteArray::number(frame.iteration),
                                   QByteArray::number(frame.shown->count()),
                                   QByteArray::number(qulonglong{frame.moved}),
                                   exact(frame.inertia),
                                   updated ? exact(frames[i + 1].inertia) : QByteArray(),
                                   exact(frame.milliseconds)};
        table += cells.join(',') + '\n';
    }
    return table;
}

} // namespace lloyd
