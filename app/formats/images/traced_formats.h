#pragma once

#include "app/formats/images/image_format.h"

#include <QSizeF>

// The formats that hold shapes in place of pixels. They are written and never read.

namespace lloyd {

struct Paper {
    QString name;
    QSizeF millimetres; ///< Upright.
};

/// The sizes of a paint-by-numbers sheet. The first is the default.
const std::vector<Paper>& papers();
QStringList paperNames();

/// The image as an SVG with a layer for each colour.
ImageFormat svgFormat();

/// A paint-by-numbers sheet. `suffix` is "pdf" or "svg".
ImageFormat sheetFormat(const QString& suffix = "pdf", const Paper& paper = papers().front());

} // namespace lloyd
