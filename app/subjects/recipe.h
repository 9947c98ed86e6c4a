#pragma once

#include "app/images/loaded_image.h"
#include "app/subjects/strokes.h"
#include "app/tables/row_set.h"
#include "app/tables/table.h"
#include "compute/maps/map_settings.h"

#include <QDateTime>

#include <variant>

namespace lloyd {

struct DataFile {
    QString path;
    /// For the file of a scene: its modification time when it was found to be the one that the scene was saved from.
    /// The scene's decisions about it are applied only while it has that time.
    std::optional<QDateTime> verified = {};

    bool operator==(const DataFile&) const = default;
};

struct ImageFile : DataFile {
    ImageReading reading = {};

    bool operator==(const ImageFile&) const = default;
};

struct TableFile : DataFile {
    TableOptions options = {};
    RowSet setAside = {}; ///< The rows that the user has left out of the run.
    /// If set, the rows' places on this map are clustered, in place of their features.
    std::optional<MapSettings> clusteredMap = {};

    bool operator==(const TableFile&) const = default;
};

/// An image from the clipboard or a drop: a file's bytes where those were on offer, and otherwise pixels.
struct PastedImage {
    QByteArray encoded = {};
    QImage image = {};
    ImageReading reading = {};

    /// Only copies of one object compare equal, since comparing contents would be a pass over the pixels.
    bool operator==(const PastedImage& other) const {
        return encoded.constData() == other.encoded.constData() && image.cacheKey() == other.image.cacheKey() &&
               reading == other.reading;
    }
};

/// All that is needed to make a subject's data again.
using DataRecipe = std::variant<BlobRecipe, ImageFile, PastedImage, TableFile, Painting>;

/// The file that the recipe reads, or null.
DataFile* fileOf(DataRecipe& recipe);
const DataFile* fileOf(const DataRecipe& recipe);

bool isImage(const DataRecipe& recipe);
bool isTable(const DataRecipe& recipe);

/// Whether the data can be clustered by cosine. Colours cannot, nor can points that are painted where they lie.
bool hasDirections(const DataRecipe& recipe);

/// The blobs, painted on or not; or null.
const BlobRecipe* blobsOf(const DataRecipe& recipe);
const std::vector<Stroke>& strokesOf(const DataRecipe& recipe);

/// "Gaussian blobs", or a file's name.
QString titleOf(const DataRecipe& recipe);

/// Rows that were read, generated or painted.
struct LoadedTable {
    std::shared_ptr<const Dataset> dataset;       ///< Null for a painting with no points.
    std::shared_ptr<const Table> file = {};       ///< Null unless the rows came from a file.
    bool unitRows = false;                        ///< Whether the rows of `dataset` were scaled to length 1.
    std::shared_ptr<const Dataset> unscaled = {}; ///< With `unitRows`, a file's rows at their own lengths.
};

/// A subject's data in host memory. Copies share their memory.
using Content = std::variant<LoadedTable, LoadedImage>;

/// `asUnitRows` applies to a recipe that `hasDirections`.
Content makeContent(const DataRecipe& recipe, Pacer& pacer, bool asUnitRows = false);

/// `recipe` as a scene stores it: with every decision that was made in loading `content` from it, and with a pasted
/// image's pixels in place of the clipboard's bytes.
DataRecipe withDecisions(DataRecipe recipe, const Content& content);

/// `recipe` for a file whose content has changed, so that what was decided from the content is decided afresh.
DataRecipe withoutDecisions(DataRecipe recipe);

} // namespace lloyd
