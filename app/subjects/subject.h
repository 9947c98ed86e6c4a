#pragma once

#include "app/formats/images/image_reader.h"
#include "app/quantize/placed_image.h"
#include "app/subjects/image_settings.h"
#include "app/subjects/strokes.h"
#include "app/tables/table.h"
#include "compute/backend/backend.h"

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

    bool operator==(const TableFile&) const = default;
};

/// An image from the clipboard or a drop: a file's bytes where those were on offer, and otherwise pixels.
struct PastedImage {
    QByteArray encoded = {};
    QImage image = {};
    ImageReading reading = {};

    /// Equal to its copies alone, since comparing contents would be a pass over the pixels.
    bool operator==(const PastedImage& other) const {
        return encoded.constData() == other.encoded.constData() && image.cacheKey() == other.image.cacheKey() &&
               reading == other.reading;
    }
};

/// All that is needed to make a data set again.
using DataRecipe = std::variant<BlobRecipe, ImageFile, PastedImage, TableFile, Painting>;

/// The file that is read, or null.
DataFile* fileOf(DataRecipe& recipe);
const DataFile* fileOf(const DataRecipe& recipe);

/// The blobs, painted on or not; or null.
const BlobRecipe* blobsOf(const DataRecipe& recipe);
const std::vector<Stroke>& strokesOf(const DataRecipe& recipe);

/// "Gaussian blobs", or a file's name.
QString titleOf(const DataRecipe& recipe);

/// Rows that were read, generated or painted.
struct LoadedTable {
    std::shared_ptr<const Dataset> dataset; ///< Null for a painting with no points.
    std::shared_ptr<const Table> file = {}; ///< Null unless they were read. Its values are in `dataset` alone.
};

/// The host's copy of a data set. Copies share their memory.
using Content = std::variant<LoadedTable, LoadedImage>;

Content makeContent(const DataRecipe& recipe, Pacer& pacer);

/// `recipe` as a scene stores it: with every decision that was made in loading `content` from it, and with a pasted
/// image's pixels in place of the clipboard's bytes.
DataRecipe withDecisions(DataRecipe recipe, const Content& content);

/// `recipe` for a file whose content has changed, so that what was decided from the content is decided afresh.
DataRecipe withoutDecisions(DataRecipe recipe);

/// A data set that is ready on a backend. It is immutable, and shared through a `Worker::Owner`.
class Subject {
public:
    /// Call on the worker's thread.
    Subject(DataRecipe source, Content host, const ImageForm& imageForm, std::shared_ptr<Backend> backend,
            Pacer& pacer);

    /// For the worker's thread alone, unlike all else here. Throws an `Error` if there are none.
    const Points& points() const;
    bool empty() const { return !m_points; }

    /// For the worker's thread too, as are the next two.
    Backend& backend() const { return *m_backend; }

    /// The points in host memory. An image's are fetched at the first call, and have no weights.
    std::shared_ptr<const Dataset> hostPoints(Pacer& pacer) const;

    /// The values of a table's file with all their digits, for which the first call reads it again. Throws an `Error`
    /// if it has changed.
    RowSource fileRows(Pacer& pacer) const;

    /// As it is clustered, so after any downscaling. Null for anything but an image.
    const LoadedImage* image() const { return table() ? nullptr : &m_image; }

    /// For an image, on the worker's thread.
    PlacedImage placedImage() const { return {*m_backend, m_image, points()}; }

    /// Null for an image.
    const LoadedTable* table() const { return std::get_if<LoadedTable>(&content); }

    /// Null for anything but a table that was read from a file.
    const Table* tableFile() const { return table() ? table()->file.get() : nullptr; }

    /// Whether the user's units, to the engine, are z-scores.
    bool standardized() const { return tableFile() && tableFile()->preparation.unit == Preparation::Unit::ZScores; }

    /// Sentences that the user should see.
    QStringList notes() const;

    DataRecipe recipe;
    Content content;
    ImageForm form;
    PointsInfo info;
    Timings loadTimings;
    QDateTime modified; ///< Of a file, when it was loaded.
    bool onGpu;
    QString deviceName, deviceDetails;

private:
    LoadedImage m_image;
    std::shared_ptr<Backend> m_backend;
    std::unique_ptr<Points> m_points;
    mutable std::shared_ptr<const Dataset> m_colors;
    mutable std::optional<RowSource> m_fileRows;
};

/// Whether both are the same rows and columns of one table's file, standardized or not.
bool sameRows(const Subject& first, const Subject& second);

} // namespace lloyd
