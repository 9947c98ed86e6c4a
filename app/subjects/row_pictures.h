#pragma once

#include "app/subjects/subject.h"

namespace lloyd {

/// The pictures of a table whose rows are pictures: a square of pixel columns, or a column of paths to local images.
/// It is immutable. Its functions read data or files, so the GUI thread gets its pictures through `Thumbnails`.
class RowPictures {
public:
    /// An image file is reduced to fit in a square of this side. A square of pixels keeps its own size.
    static constexpr int longestSide = 192;

    /// Returns null unless `subject` is a table whose rows are pictures. It looks at a few hundred rows.
    static std::shared_ptr<const RowPictures> find(const Subject& subject, Pacer& pacer);

    virtual ~RowPictures() = default;

    /// Returns a null image if the row has none, as when its file is missing, damaged or too large.
    virtual QImage ofRow(std::size_t inputRow, Pacer& pacer) const = 0;

    /// Returns a picture for each cluster, which may be null: the mean of its rows if `averages`, and otherwise that of
    /// its most typical row. It takes a pass over the rows.
    virtual std::vector<QImage> ofClusters(const Subject& subject, const Partition& partition, Pacer& pacer) const = 0;
    virtual bool averages() const = 0;

    /// Whether one of `Table::columns` is a pixel of the pictures.
    virtual bool isPixel(std::size_t /*column*/) const { return false; }
};

} // namespace lloyd
