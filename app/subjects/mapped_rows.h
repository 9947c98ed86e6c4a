#pragma once

#include "app/subjects/table_subject.h"

namespace lloyd {

/// A table whose map is clustered. Its points, and so all centres and distances, are on the map. Its `tableFile` keeps
/// the table's own features, which `featureRows` gives.
class MappedTable : public TableSubject {
public:
    /// Makes the map, unless `host` is the content of such a subject already.
    MappedTable(const DataRecipe& source, Content host, const std::shared_ptr<Backend>& backend, Pacer& pacer);

    QStringList notes() const override;
    QString description() const override;
    QString columnName(std::size_t column) const override { return QString("map %1").arg(column + 1); }
    QString pointText(std::span<const float> point, bool inFull) const override;
    bool sharesAxesWith(const Subject& other) const override {
        return other.recipe == recipe && sameRows(*this, other);
    }
    RowSource exactRows(Pacer& pacer) const override;
    Outcome run(const RunRequest& request, const ImageSettings& imageSettings, Pacer& pacer) const override;
};

/// The settings of the map that is clustered, or null if the rows themselves are.
const MapSettings* clusteredMap(const DataRecipe& recipe);
inline const MapSettings* clusteredMap(const Subject& subject) {
    return clusteredMap(subject.recipe);
}

/// A table's features, at their own lengths, whether it is they that are clustered, their directions or their map.
const Dataset& featureRows(const Subject& subject);

/// The places on a map, as points to cluster.
std::shared_ptr<const Dataset> mapDataset(std::span<const float> coordinates, Pacer& pacer);

/// What the user is told of clusters that were found on a map.
constexpr const char* mapClustersNote =
    "The clusters were found on the map, which can split a group that the data does not, and tightens loose ones.";

} // namespace lloyd
