#include "app/rows/row_selector.h"

#include "app/document/document.h"
#include "app/rows/row_list.h"
#include "compute/core/parallel.h"

#include <QPainter>

#include <algorithm>

namespace lloyd {
namespace {

/// The input rows whose clustered rows are among those that `holds` accepts.
RowSet clusteredRowsWhere(const Subject& subject, Pacer& pacer, const std::function<bool(std::size_t)>& holds) {
    const RowMap& map = subject.tableFile()->rowMap;
    return RowSet::where(map.inputRows(), pacer, [&](std::size_t inputRow) {
        const std::optional<std::size_t> row = map.clusteredRow(inputRow);
        return row && holds(*row);
    });
}

/// The outline is painted into a mask, so that a row's test costs the same however many corners there are.
RowSet rowsWithin(const Subject& subject, const QPolygonF& outline, const PlotSpace& space, const Viewport& viewport,
                  Pacer& pacer) {
    constexpr int perPixel = 2;
    QImage mask(viewport.size * perPixel, QImage::Format_Alpha8);
    if (mask.isNull()) throw std::bad_alloc();
    mask.fill(0);
    {
        QPainter painter(&mask);
        painter.scale(perPixel, perPixel);
        painter.setPen(Qt::NoPen);
        painter.setBrush(Qt::black);
        painter.drawPolygon(outline, Qt::WindingFill);
    }
    const std::shared_ptr<const Dataset> points = space.hostPoints(subject, pacer);
    const double width = mask.width(), height = mask.height();
    Buffer<bool> inside(points->info().rows);
    parallelFor(inside.size(), 1024, pacer, [&](std::size_t begin, std::size_t end) {
        std::vector<Vec3> places(end - begin);
        space.placeRows(*points, begin, places);
        for (std::size_t row = begin; row < end; ++row) {
            const QPointF at = viewport.projection.map(places[row - begin]) * perPixel;
            inside[row] = at.x() >= 0 && at.y() >= 0 && at.x() < width && at.y() < height &&
                          mask.constScanLine(static_cast<int>(at.y()))[static_cast<int>(at.x())] != 0;
        }
    });
    return clusteredRowsWhere(subject, pacer, [&](std::size_t row) { return inside[row]; });
}

/// Returns `selection` itself if nothing changes, since sets compare by identity and a copy would be an undo step.
RowSet combined(const RowSet& selection, const RowSet& given, Combine how) {
    const auto wordOf = [](const RowSet& set, std::size_t i) { return i < set.words().size() ? set.words()[i] : 0; };
    std::vector<std::uint64_t> words(std::max(selection.words().size(), given.words().size()));
    bool changed = false;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::uint64_t old = wordOf(selection, i), other = wordOf(given, i);
        switch (how) {
        case Combine::Replace: words[i] = other; break;
        case Combine::Add: words[i] = old | other; break;
        case Combine::Subtract: words[i] = old & ~other; break;
        case Combine::Toggle: words[i] = old ^ other; break;
        case Combine::Invert: words[i] = other & ~old; break;
        }
        changed |= words[i] != old;
    }
    return changed ? RowSet(std::move(words)) : selection;
}

} // namespace

RowSelector::RowSelector(Document& document)
    : LaneTask(document.engine(), Priority::SlowDrawing,
               [this](const std::exception_ptr& failure) {
                   m_pending.clear();
                   Q_EMIT engine().failed(messageOf(failure));
               }),
      m_document(&document) {
    // A change that was asked of other rows, or of a selection that has since been undone, no longer applies.
    connect(&document.playback(), &Playback::runReplaced, this, &RowSelector::cancel);
    connect(&document, &Document::annotationsChanged, this, &RowSelector::cancel);
    document.watch(*this);
}

void RowSelector::select(Finder find, Combine how) {
    const Run* run = m_document->run();
    if (!run || !run->subject->tableFile()) return;
    if (how == Combine::Replace) m_pending.clear();
    m_pending.emplace_back(std::move(find), how);
    startJob("Selecting",
             [this, steps = m_pending, subject = run->subject, before = m_document->annotations().selection](Job& job) {
                 RowSet selection = before;
                 for (const auto& [finder, way] : steps)
                     selection = combined(selection, finder(*subject, job.pacer), way);
                 job.reply([this, selection] {
                     m_pending.clear();
                     Annotations annotations = m_document->annotations();
                     if (std::exchange(annotations.selection, selection) != selection)
                         m_document->annotate(annotations, "Select");
                 });
             });
}

void RowSelector::selectWithin(const QPolygonF& outline, const std::shared_ptr<const PlotSpace>& space,
                               const Viewport& viewport, Combine how) {
    select([=](const Subject& subject, Pacer& pacer) { return rowsWithin(subject, outline, *space, viewport, pacer); },
           how);
}

void RowSelector::selectCluster(int cluster, Combine how) {
    const Frame* frame = m_document->playback().moment().frame();
    if (!frame || !frame->labelledBy) return;
    select(
        [cluster, clusters = frame->labelledBy](const Subject& subject, Pacer& pacer) {
            const Partition partition = clusters->partition(subject.points(), pacer);
            return clusteredRowsWhere(subject, pacer,
                                      [&](std::size_t row) { return partition.clusterOf(row) == cluster; });
        },
        how);
}

void RowSelector::selectRange(const std::shared_ptr<const RowList>& list, std::size_t from, std::size_t to,
                              Combine how) {
    select(
        [=](const Subject&, Pacer& pacer) {
            std::vector<std::uint64_t> words(divideUp(list->table().rowMap.inputRows(), 64));
            for (std::size_t position = std::min(from, to); position <= std::max(from, to); ++position) {
                if (position % (1 << 18) == 0) pacer.poll();
                const std::size_t row = (*list)[position];
                words[row / 64] |= std::uint64_t{1} << row % 64;
            }
            return RowSet(std::move(words));
        },
        how);
}

void RowSelector::selectRows(const RowSet& rows, Combine how) {
    select([rows](const Subject&, Pacer&) { return rows; }, how);
}

void RowSelector::invert() {
    select([](const Subject& subject,
              Pacer& pacer) { return clusteredRowsWhere(subject, pacer, [](std::size_t) { return true; }); },
           Combine::Invert);
}

void RowSelector::clear() {
    cancel();
    Annotations annotations = m_document->annotations();
    if (!std::exchange(annotations.selection, {}).empty()) m_document->annotate(annotations, "Clear Selection");
}

void RowSelector::cancel() {
    m_pending.clear();
    LaneTask::cancel();
}

} // namespace lloyd
