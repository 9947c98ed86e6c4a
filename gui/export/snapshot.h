#pragma once

#include "app/export/vector_picture.h"

class QWidget;

namespace lloyd {

/// Records `view` and its children on the background colour. Buttons and a canvas's overlays are left out.
VectorPicture recordView(QWidget& view, QSizeF size);

/// The same as an opaque image, pixel for pixel of the screen.
QImage snapshot(QWidget& view);

/// Takes pictures of a view above a caption, all of one size even if the view is resized meanwhile.
class Film {
public:
    Film(QWidget& view, double pixelRatio);

    /// The size of each picture, in device pixels.
    QSize size() const;

    /// Takes a picture, with this caption.
    QImage frame(const QString& caption) const;

private:
    QWidget* m_view;
    QSize m_viewSize;
    int m_captionHeight;
    double m_pixelRatio;
};

} // namespace lloyd
