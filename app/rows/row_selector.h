#pragma once

#include "app/jobs/lane_task.h"
#include "app/render/plot_space.h"

#include <QPolygonF>

namespace lloyd {

class Document;
class RowList;

/// What becomes of the selection, given some rows.
enum class Combine {
    Replace,
    Add,
    Subtract,
    Toggle,
    Invert, ///< Those of the given rows that were not selected.
};

/// Changes the selection of a document's table. Each change is computed on the worker over every row, and ends in
/// `Document::annotate`. Changes that are asked for meanwhile are applied in order, as part of the same undo step.
class RowSelector : public LaneTask {
public:
    explicit RowSelector(Document& document);

    /// The rows that are drawn within `outline`, at any depth, and within the viewport.
    void selectWithin(const QPolygonF& outline, const std::shared_ptr<const PlotSpace>& space, const Viewport& viewport,
                      Combine how);

    /// A cluster of the shown frame by its number, or the noise for -1.
    void selectCluster(int cluster, Combine how);

    /// The rows of a list from one position to another, in either order. Both ends are included.
    void selectRange(const std::shared_ptr<const RowList>& list, std::size_t from, std::size_t to, Combine how);
    void selectRows(const RowSet& rows, Combine how);

    /// Selects the clustered rows that are not selected.
    void invert();
    void clear();
    void cancel() override;

private:
    using Finder = std::function<RowSet(const Subject&, Pacer&)>;

    void select(Finder find, Combine how);

    Document* m_document;
    std::vector<std::pair<Finder, Combine>> m_pending;
};

} // namespace lloyd
