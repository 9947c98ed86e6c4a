#pragma once

#include "app/quantize/placed_image.h"
#include "app/subjects/image_settings.h"
#include "app/subjects/recipe.h"
#include "compute/cluster/method.h"

namespace lloyd {

/// What is clustered, placed on a backend: its points, and what they are called and look like. Views and commands ask
/// it and need not know its kind. This class itself serves blobs and painted points; a table and an image override what
/// differs. It is immutable, and shared through a `Worker::Owner`.
class Subject {
public:
    struct Words {
        const char* item = "point";      ///< What the sizes of clusters count.
        const char* sizes = "Points";    ///< The heading of a column of such sizes.
        const char* row = "Point";       ///< One clustered row.
        const char* center = "Centroid"; ///< A cluster's centre.
        QString unit = "units";          ///< The unit of a distance.
    };

    /// Call on the worker's thread. `form` applies to an image alone.
    static std::unique_ptr<const Subject> load(DataRecipe recipe, Content content, const ImageForm& form,
                                               std::shared_ptr<Backend> backend, Pacer& pacer);
    virtual ~Subject() = default;

    DataRecipe recipe;
    Content content;
    ImageForm form;
    PointsInfo info;
    Words words;
    Timings loadTimings;
    QDateTime modified; ///< The modification time of its file, when that was loaded.
    bool onGpu;
    QString deviceName, deviceDetails;

    bool empty() const { return !m_points; }
    QString squaredUnit() const { return words.unit + "²"; }

    /// Sentences about its loading that the user should see.
    virtual QStringList notes() const;

    /// A few lines on its size, for the Data panel.
    virtual QString description() const;
    virtual QString columnName(std::size_t column) const;

    /// The number by which the user knows a clustered row, from 1.
    virtual std::size_t rowNumber(std::size_t row) const { return row + 1; }

    /// The colours that row-major `points` stand for. Empty unless the rows are colours.
    virtual std::vector<Argb> ownColors(std::span<const float> /*points*/) const { return {}; }

    /// A point in the user's units: on one line, or if `inFull` with whatever names its columns have.
    virtual QString pointText(std::span<const float> point, bool inFull) const;

    /// Whether runs on the two subjects can be shown side by side under one camera.
    virtual bool sharesAxesWith(const Subject& other) const;

    /// The image as it is clustered, after any downscaling, for the features that only an image has. Otherwise null.
    virtual const LoadedImage* image() const { return nullptr; }

    /// The table that was read from a file, for the features that only a table has. Otherwise null.
    virtual const Table* tableFile() const { return nullptr; }

    /// The points in host memory. Null for an image, and where there are no points.
    std::shared_ptr<const Dataset> dataset() const;

    /// Whether the points are the rows scaled to length 1, as the cosine metric takes them.
    bool hasUnitRows() const;

    /// Whether the engine was given z-scores.
    bool standardized() const { return tableFile() && tableFile()->preparation.unit == Preparation::Unit::ZScores; }

    // All that follows is for the worker's thread alone.

    /// Throws an `Error` if the subject is `empty`.
    const Points& points() const;
    Backend& backend() const { return *m_backend; }

    /// Needs an `image`.
    PlacedImage placedImage() const { return {*m_backend, *image(), points()}; }

    /// Like `dataset`, but an image's colours are fetched at the first call, without their weights.
    virtual std::shared_ptr<const Dataset> hostPoints(Pacer& pacer) const;

    /// The rows in the user's units, with all the digits that are known of them.
    virtual RowSource exactRows(Pacer& pacer) const;

    /// The cluster of each item: of each row, or of each pixel of an image.
    virtual Partition partitionOfItems(const Clusters& clusters, Pacer& pacer) const;

    /// Clusters the points. An image is quantized, by `imageSettings`.
    virtual Outcome run(const RunRequest& request, const ImageSettings& imageSettings, Pacer& pacer) const;

protected:
    /// Loads the rows that `host` has, if it has any.
    Subject(DataRecipe source, Content host, const ImageForm& imageForm, std::shared_ptr<Backend> backend,
            Pacer& pacer);
    void adopt(std::unique_ptr<Points> points);

    /// `pointText` leaves out the coordinates after these.
    static constexpr std::size_t mostCoordinates = 12;

private:
    std::shared_ptr<Backend> m_backend;
    std::unique_ptr<Points> m_points;
};

/// Whether both are the same rows and columns of one table's file, standardized or not.
bool sameRows(const Subject& first, const Subject& second);

} // namespace lloyd
