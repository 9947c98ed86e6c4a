#include "app/subjects/mapped_rows.h"

#include "compute/maps/neighbor_map.h"
#include "compute/methods/kmeans/kmeans.h"

namespace lloyd {
namespace {

Content mapped(Content content, const MapSettings& settings, Backend& backend, Pacer& pacer) {
    const auto& rows = std::get<LoadedTable>(content);
    if (rows.unscaled && !rows.unitRows) return content;
    const NeighborMap map = makeMap(*backend.load(rows.dataset, pacer), settings, pacer);
    const auto table = std::make_shared<Table>(*rows.file);
    for (const auto* notes : {&rows.dataset->notes(), &map.notes})
        table->notes.insert(table->notes.end(), notes->begin(), notes->end());
    return LoadedTable{mapDataset(map.coordinates, pacer), table, false, rows.unscaled ? rows.unscaled : rows.dataset};
}

} // namespace

MappedTable::MappedTable(const DataRecipe& source, Content host, const std::shared_ptr<Backend>& backend, Pacer& pacer)
    : TableSubject(source, mapped(std::move(host), *clusteredMap(source), *backend, pacer), {}, backend, pacer) {
    words.unit = "map units";
}

QStringList MappedTable::notes() const {
    return TableSubject::notes() << mapClustersNote;
}

QString MappedTable::description() const {
    return TableSubject::description() + "\nThe rows' places on the map are clustered.";
}

QString MappedTable::pointText(std::span<const float> point, bool inFull) const {
    return Subject::pointText(point, inFull) + " on the map"; // NOLINT(bugprone-parent-virtual-call)
}

RowSource MappedTable::exactRows(Pacer& pacer) const {
    return Subject::exactRows(pacer); // NOLINT(bugprone-parent-virtual-call)
}

Outcome MappedTable::run(const RunRequest& request, const ImageSettings& imageSettings, Pacer& pacer) const {
    if (wantsUnitRows(request.settings)) throw Error("A map has no origin, so it cannot be clustered by cosine.");
    return TableSubject::run(request, imageSettings, pacer);
}

const MapSettings* clusteredMap(const DataRecipe& recipe) {
    const auto* table = std::get_if<TableFile>(&recipe);
    return table && table->clusteredMap ? &*table->clusteredMap : nullptr;
}

const Dataset& featureRows(const Subject& subject) {
    const auto& rows = std::get<LoadedTable>(subject.content);
    return rows.unscaled ? *rows.unscaled : *rows.dataset;
}

std::shared_ptr<const Dataset> mapDataset(std::span<const float> coordinates, Pacer& pacer) {
    RowSource places = rowsOf({coordinates, 2});
    places.centered = false;
    return std::make_shared<const Dataset>(places, pacer);
}

} // namespace lloyd
