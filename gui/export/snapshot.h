#pragma once

#include <QImage>

class QWidget;

namespace lloyd {

struct Moment;

/// Paints `view` and its children on paper, at the corner of `device`. The tools that lie over a canvas are left out.
void paintView(QWidget& view, QPaintDevice& device);

/// An opaque picture of `view`, pixel for pixel of the screen.
QImage snapshot(QWidget& view);

/// Takes pictures of a view above a caption, all of one size even if the view is resized meanwhile.
class Film {
public:
    Film(QWidget& view, double pixelRatio);

    /// In the pictures' pixels.
    QSize size() const;

    /// `moment` is what the view shows just now.
    QImage frame(const Moment& moment) const;

private:
    QWidget* m_view;
    QSize m_viewSize;
    int m_captionHeight;
    double m_pixelRatio;
};

} // namespace lloyd
