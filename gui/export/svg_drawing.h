#pragma once

#include <QPaintDevice>

#include <memory>

namespace lloyd {

/// A paint device that keeps shapes and text as SVG elements. Unlike Qt 6.4's `QSvgGenerator` it honours a clip (as its
/// bounding rectangle), and it puts off compressing images until `bytes`, which any thread may call after the painting.
class SvgDrawing : public QPaintDevice {
public:
    /// Copies the size and the resolution of `model`, so that text is laid out as it is there.
    explicit SvgDrawing(const QPaintDevice& model);
    ~SvgDrawing() override;

    QByteArray bytes() const;
    QPaintEngine* paintEngine() const override;

private:
    class Engine;

    int metric(PaintDeviceMetric metric) const override;

    QSize m_size;
    int m_dotsPerInch;
    std::unique_ptr<Engine> m_engine;
};

} // namespace lloyd
