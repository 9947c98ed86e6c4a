#pragma once

#include "app/jobs/lane_task.h"
#include "app/runs/annotations.h"
#include "app/tables/table.h"

namespace lloyd {

class Document;

/// Makes tab-separated text of a document's selected rows on the worker: a header, and then each row with its cluster,
/// in the file's order. Text that a spreadsheet would take for a formula is guarded.
class RowCopier : public LaneTask {
    Q_OBJECT
public:
    /// A larger selection is refused, since every program that watches the clipboard gets a copy of it.
    static constexpr std::size_t mostCells = 2'000'000;

    explicit RowCopier(Document& document);

    void copy();

Q_SIGNALS:
    void copied(const QString& text, const QString& message);

private:
    Document* m_document;
};

} // namespace lloyd
