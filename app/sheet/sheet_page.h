#pragma once

#include "app/trace/outline.h"
#include "compute/core/pixels.h"

#include <QByteArray>
#include <QSizeF>

namespace lloyd {

/// What is printed on a sheet. The unit is the point, and the origin is the top left corner.
struct SheetPage {
    struct Drawing {
        std::vector<Outline> outlines;
        Argb fill = 0, stroke = 0; ///< Opaque, or 0 for none.
        double lineWidth = 0.5;
    };

    /// Text in Helvetica. It has only letters, digits and "#", which need no escaping.
    struct Text {
        QByteArray text;
        QPointF origin; ///< The left end of the baseline.
        double size = 0;
        Argb color = 0;
    };

    QSizeF size;
    std::vector<Drawing> drawings = {};
    std::vector<Text> texts = {}; ///< They lie above the drawings.
};

QByteArray svgOf(const SheetPage& page);

/// `QPdfWriter` cannot set text without a `QGuiApplication`, and dates its files. This needs neither fonts nor a
/// display, and gives the same bytes each time.
QByteArray pdfOf(const SheetPage& page);

} // namespace lloyd
