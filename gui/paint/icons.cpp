#include "gui/paint/icons.h"

#include <QFile>
#include <QGuiApplication>
#include <QIconEngine>
#include <QImageReader>
#include <QPainter>
#include <QPalette>

namespace lloyd {
namespace {

/// Draws an SVG file's shape in one colour of the palette.
class TintedIcon : public QIconEngine {
public:
    explicit TintedIcon(QString path) : m_path(std::move(path)) {}

    QIconEngine* clone() const override { return new TintedIcon(m_path); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override {
        QImage image = shape(std::min(size.width(), size.height()));
        if (image.isNull()) return {};
        const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        const auto role = mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::ButtonText;
        QPainter painter(&image);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(image.rect(), QGuiApplication::palette().color(group, role));
        painter.end();
        return QPixmap::fromImage(std::move(image));
    }

private:
    const QImage& shape(int side) {
        if (!m_shapes.contains(side)) {
            QImageReader reader(m_path, "svg");
            reader.setScaledSize({side, side});
            m_shapes[side] = reader.read();
        }
        return m_shapes[side];
    }

    QString m_path;
    QHash<int, QImage> m_shapes; ///< By their side in pixels.
};

} // namespace

QIcon iconOf(const QString& name) {
    const QString path = ":/icons/bootstrap/" + name + ".svg";
    if (!QFile::exists(path)) throw std::logic_error("There is no icon called " + name.toStdString());
    return QIcon(new TintedIcon(path));
}

} // namespace lloyd
