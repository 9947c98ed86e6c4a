#include "app/document/parts.h"

#include "app/document/annotator.h"
#include "app/document/document.h"
#include "app/tables/row_sets.h"

#include <QFileInfo>

namespace lloyd {
namespace {

const RowSet& setAsideIn(const DataRecipe& recipe) {
    return std::get<TableFile>(recipe).setAside;
}

std::size_t inputRowsOf(const Document& document) {
    return document.run()->subject->tableFile()->rowMap.inputRows();
}

/// The rows that are not in the part which was selected in `parent`.
RowSet outsidePart(const Setup& parent, std::size_t rows) {
    return unionOf(setAsideIn(parent.recipe), complementOf(parent.annotations.selection, rows));
}

/// The document's setup with these rows set aside, at the end of a run without edits.
Setup withRowsAside(const Document& document, const RowSet& rows) {
    Setup setup = document.setup();
    setup.settings = setup.editedSettings();
    setup.settings.suggestedK = false;
    setup.edits.clear();
    setup.position = Setup::atEnd;
    setup.playing = false;
    auto& file = std::get<TableFile>(setup.recipe);
    file.setAside = rows;
    file.verified = document.run()->subject->modified; // The rows' numbers mean nothing in a later version of it.
    // A scene's scaling may be that of a part, and only a part is measured again.
    if (rows.empty()) file.options = file.options.withoutDecisions();
    return setup;
}

/// `options` with only those choices that decide which lines of the file are rows.
TableOptions layoutOf(TableOptions options) {
    return {.sheet = std::move(options.sheet),
            .delimiter = options.delimiter,
            .decimal = options.decimal,
            .encoding = std::move(options.encoding),
            .header = options.header,
            .skipRows = options.skipRows,
            .subheaders = options.subheaders,
            .quoting = options.quoting,
            .keepsTotals = options.keepsTotals};
}

bool showsRequestedTable(const Document& document) {
    return document.run() && isTable(document.recipe()) && document.run()->subject->recipe == document.recipe();
}

} // namespace

PartOfTable shownPart(const Document& document) {
    if (!document.run() || !document.run()->subject->tableFile()) return {};
    PartOfTable part{inputRowsOf(document), {}};
    for (const Setup* parent = document.annotator().partOf().get(); parent; parent = parent->parent.get())
        part.parts.push_back(part.rows - outsidePart(*parent, part.rows).count());
    const std::size_t inRun = part.rows - setAsideIn(document.run()->subject->recipe).count();
    part.leftOut = std::max(inRun, part.parts.empty() ? part.rows : part.parts.front()) - inRun;
    return part;
}

bool hasSelection(const Document& document) {
    return showsRequestedTable(document) && !document.annotations().selection.empty();
}

void leaveOutSelection(Document& document) {
    if (!hasSelection(document)) return;
    const RowSet& before = setAsideIn(document.recipe());
    const RowSet rows = unionOf(before, document.annotations().selection);
    if (rows.count() == before.count()) return Q_EMIT document.noted("The selected rows are left out already.");
    if (rows.count() == inputRowsOf(document))
        return Q_EMIT document.noted("Every row is selected, so none would be left to cluster.");
    Setup setup = withRowsAside(document, rows);
    setup.annotations.selection = {};
    document.change(std::move(setup), "Leave Out Selection");
}

void takeBackRows(Document& document) {
    if (!showsRequestedTable(document)) return;
    const std::shared_ptr<const Setup> parent = document.setup().parent;
    document.change(withRowsAside(document, parent ? outsidePart(*parent, inputRowsOf(document)) : RowSet()),
                    "Take Back Rows");
}

void clusterSelection(Document& document) {
    if (!hasSelection(document)) return;
    const auto parent = std::make_shared<Setup>(document.setup());
    parent->position = Setup::atEnd;
    parent->playing = false;
    if (const auto& summary = document.run()->summary; summary && document.canName())
        static_cast<Settings&>(parent->settings) = summary->resolved(parent->settings);
    const RowSet outside = outsidePart(*parent, inputRowsOf(document));
    if (inputRowsOf(document) - outside.count() < 2)
        return Q_EMIT document.noted("Select at least two rows of this run to cluster them on their own.");
    if (outside.count() == setAsideIn(parent->recipe).count())
        return Q_EMIT document.noted("Every row is selected. Select only those to cluster on their own.");

    Setup setup = withRowsAside(document, outside);
    setup.annotations = {};
    setup.parent = parent;
    setup.settings.suggestedK = setup.settings.k() > 0;
    for (const Parameter& each : setup.settings.method().parameters)
        if (each.automatic) setup.settings.set(each.key, 0);
    document.change(std::move(setup), "Cluster Selection");
}

void goBack(Document& document, bool toAllRows) {
    std::shared_ptr<const Setup> parent = document.setup().parent;
    if (!parent) return;
    while (toAllRows && parent->parent) parent = parent->parent;
    const bool named = !document.annotations().styles.empty();
    document.change(*parent, parent->parent ? "Back One Level" : "Back to All Rows");
    if (named) Q_EMIT document.noted("The names that you gave in the part belong to it. Undo returns there.");
}

void changeOptions(Document& document, const TableOptions& options) {
    const TableFile open = std::get<TableFile>(document.recipe());
    const Subject* shown = document.run() ? document.run()->subject.get() : nullptr;
    const DataFile* shownFile = shown ? fileOf(shown->recipe) : nullptr;
    if (!shownFile || shownFile->path != open.path || QFileInfo(open.path).lastModified() != shown->modified ||
        layoutOf(options) != layoutOf(open.options))
        return document.open(TableFile{{open.path}, options, {}, open.clusteredMap});
    Setup setup = withRowsAside(document, open.setAside);
    std::get<TableFile>(setup.recipe).options = options;
    setup.settings.suggestedK = document.settings().suggestedK;
    document.change(std::move(setup), "Change Columns");
}

} // namespace lloyd
