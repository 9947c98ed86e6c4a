#pragma once

#include "app/io/image_reader.h"
#include "compute/backend.h"
#include "compute/data/blobs.h"

#include <variant>

namespace lloyd {

struct ImageFile {
    QString path;

    bool operator==(const ImageFile&) const = default;
};

/// An image from the clipboard or a drop: a file's bytes where those were on offer, and otherwise pixels.
struct PastedImage {
    QByteArray encoded = {};
    QImage image = {};

    /// Equal to its copies alone, since comparing contents would be a pass over the pixels.
    bool operator==(const PastedImage& other) const {
        return encoded.constData() == other.encoded.constData() && image.cacheKey() == other.image.cacheKey();
    }
};

/// All that is needed to make a data set again.
using DataRecipe = std::variant<BlobRecipe, ImageFile, PastedImage>;

/// "Gaussian blobs", or a file's name.
QString titleOf(const DataRecipe& recipe);

/// The host's copy of a data set. Copies share their memory.
using Content = std::variant<std::shared_ptr<const Dataset>, LoadedImage>;

Content makeContent(const DataRecipe& recipe, Pacer& pacer);

/// A data set that is ready on a backend. It is immutable, and shared through a `Worker::Owner`.
class Data {
public:
    /// Call on the worker's thread.
    Data(DataRecipe source, Content host, std::shared_ptr<Backend> backend, Pacer& pacer);

    /// For the worker's thread alone, unlike all else here.
    const Points& points() const { return *m_points; }

    /// Null for anything but an image.
    const LoadedImage* image() const { return std::get_if<LoadedImage>(&content); }

    /// Sentences that the user should see.
    QStringList notes() const;

    DataRecipe recipe;
    Content content;
    PointsInfo info;
    Timings loadTimings;
    bool onGpu;
    QString deviceName, deviceDetails;

private:
    std::shared_ptr<Backend> m_backend;
    std::unique_ptr<Points> m_points;
};

} // namespace lloyd
