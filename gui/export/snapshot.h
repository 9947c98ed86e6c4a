#pragma once

#include <QImage>

class QWidget;

namespace lloyd {

struct Moment;

/// Paints `view` and its children on the background colour, at `device`'s origin. A canvas's overlays are left out.
void paintView(QWidget& view, QPaintDevice& device);

/// An opaque picture of `view`, pixel for pixel of the screen.
QImage snapshot(QWidget& view);

/// Takes pictures of a view above a caption, all of one size even if the view is resized meanwhile.
class Film {
public:
    Film(QWidget& view, double pixelRatio);

    /// The size of each picture, in device pixels.
    QSize size() const;

    /// Takes a picture, with the caption of `moment`, which the view must be showing.
    QImage frame(const Moment& moment) const;

private:
    QWidget* m_view;
    QSize m_viewSize;
    int m_captionHeight;
    double m_pixelRatio;
};

} // namespace lloyd
