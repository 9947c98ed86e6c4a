#include "app/sheet/sheet_layout.h"

#include "app/io/color_text.h"
#include "app/sheet/paintable.h"
#include "app/trace/tracing.h"
#include "compute/image/color_point.h"

#include <QLineF>
#include <QRectF>

namespace lloyd {
namespace {

// All lengths are in points.
constexpr double millimetre = 72 / (1000 * metresPerInch);
constexpr double margin = 10 * millimetre, gap = 5 * millimetre;
constexpr QSizeF keyEntry(27 * millimetre, 8 * millimetre), previewBox(42 * millimetre, 30 * millimetre);
constexpr double digitWidth = 0.556, digitHeight = 0.71; // Of Helvetica, at size 1.
constexpr Argb black = 0xff000000, white = 0xffffffff, lineGrey = 0xff707070, numberGrey = 0xff505050;

/// Where the parts of a sheet go. The key and the preview share a band at the bottom.
struct Frames {
    QSizeF page;
    QRectF picture, preview;
    QPointF key;
    int keyColumns;

    Frames(QSizeF paper, QSizeF shape, int colors)
        : page(paper),
          keyColumns(static_cast<int>((paper.width() - 2 * margin - previewBox.width()) / keyEntry.width())) {
        const int keyRows = (colors + keyColumns - 1) / keyColumns;
        key = {margin, paper.height() - margin - std::max(previewBox.height(), keyRows * keyEntry.height())};
        const QRectF room(margin, margin, paper.width() - 2 * margin, key.y() - gap - margin);
        picture.setSize(shape.scaled(room.size(), Qt::KeepAspectRatio).expandedTo({millimetre, millimetre}));
        picture.moveCenter(room.center());
        preview.setSize(shape.scaled(previewBox, Qt::KeepAspectRatio));
        preview.moveTopRight({room.right(), key.y()});
    }
};

Frames framesFor(const IndexedImage& image, QSizeF paper) {
    QSizeF shape = image.size;
    if (image.resolution) shape.rheight() *= image.resolution->x / image.resolution->y;
    const auto colors = static_cast<int>(image.palette.size());
    const Frames upright(paper * millimetre, shape, colors), turned(paper.transposed() * millimetre, shape, colors);
    return turned.picture.width() > upright.picture.width() ? turned : upright;
}

class SheetMaker {
public:
    SheetMaker(const Artwork& cells, const Frames& frames, Pacer& pacer)
        : m_map(cells.map), m_frames(frames), m_pacer(pacer), m_tracing(cells, pacer), m_sheet{{frames.page}} {
        for (std::uint32_t shape = 0; shape < m_tracing.shapeCount(); ++shape) {
            if (qAlpha(colorOf(shape)) == 0) continue;
            ++m_sheet.regions;
            if (std::ranges::count(m_paints, colorOf(shape)) == 0) m_paints.push_back(colorOf(shape));
        }
        // Painters work from light to dark.
        std::ranges::stable_sort(m_paints, std::greater(), [](Argb color) { return shadeOf(color).x(); });
        m_sheet.paints = static_cast<int>(m_paints.size());
    }

    PaintingSheet make() {
        SheetPage::Drawing lines{.outlines = {}, .stroke = lineGrey};
        for (const Border& border : m_tracing.borders())
            lines.outlines.push_back(placed(border.curve, m_frames.picture));
        m_sheet.page.drawings.push_back(std::move(lines));
        addNumbers();
        for (std::size_t paint = 0; paint < m_paints.size(); ++paint) {
            addToKey(static_cast<int>(paint));
            addToPreview(m_paints[paint]);
        }
        m_sheet.page.drawings.push_back({{outlineOf(m_frames.preview)}, 0, lineGrey});
        return std::move(m_sheet);
    }

private:
    Argb colorOf(std::uint32_t shape) const { return m_map.palette[m_tracing.labelOf(shape)]; }

    QPointF placed(QPointF cell, const QRectF& frame) const {
        return frame.topLeft() +
               QPointF(cell.x() * frame.width() / m_map.width, cell.y() * frame.height() / m_map.height);
    }

    Outline placed(Outline outline, const QRectF& frame) const {
        for (Node& node : outline) node = Node::of(placed(node.point(), frame), node.isHandle);
        return outline;
    }

    static Outline outlineOf(const QRectF& box) {
        return {Node::of(box.topLeft()), Node::of(box.topRight()), Node::of(box.bottomRight()),
                Node::of(box.bottomLeft()), Node::of(box.topLeft())};
    }

    /// Returns the size of a paint's number at a font size of 1.
    QSizeF extentOf(Argb paint) const {
        return {digitWidth * static_cast<double>(numberOf(paint).size()), digitHeight};
    }

    QByteArray numberOf(Argb paint) const {
        return QByteArray::number(std::ranges::find(m_paints, paint) - m_paints.begin() + 1);
    }

    void addNumber(Argb paint, QPointF centre, double size, Argb ink) {
        const QSizeF half = extentOf(paint) * size / 2;
        m_sheet.page.texts.push_back({numberOf(paint), centre + QPointF(-half.width(), half.height()), size, ink});
    }

    /// Numbers each region where it has most room, and a large one again wherever no number of its own is near.
    void addNumbers() {
        constexpr double largestSize = 9, spacing = 35 * millimetre, roomToRepeat = 1.8 / cellMillimetres;
        const Regions regions = findRegions(m_map, m_pacer);
        const std::vector<float> depths = depthsOf(m_map, m_pacer);
        std::vector<std::uint32_t> cells;
        for (std::uint32_t cell = 0; cell < depths.size(); ++cell)
            if (qAlpha(m_map.color(cell)) > 0) cells.push_back(cell);
        std::ranges::stable_sort(cells, std::greater(), [&](std::uint32_t cell) { return depths[cell]; });
        m_pacer.poll();

        std::vector<std::vector<QPointF>> numbered(regions.labels.size());
        for (const std::uint32_t cell : cells) {
            std::vector<QPointF>& places = numbered[regions.ofPixel[cell]];
            if (!places.empty() && depths[cell] < roomToRepeat) continue;
            const auto [y, x] = std::div(static_cast<int>(cell), m_map.width);
            const QPointF centre = placed(QPointF(x + 0.5, y + 0.5), m_frames.picture);
            const double room = depths[cell] * cellMillimetres * millimetre;
            if (std::ranges::any_of(places, [&](QPointF place) { return QLineF(place, centre).length() < spacing; }))
                continue;
            places.push_back(centre);
            const QSizeF extent = extentOf(m_map.color(cell));
            const double fitting = 1.7 * room / std::hypot(extent.width(), extent.height());
            addNumber(m_map.color(cell), centre, std::min(fitting, largestSize), numberGrey);
        }
    }

    void addToKey(int index) {
        constexpr double nameSize = 7;
        const Argb paint = m_paints[index];
        const auto [row, column] = std::div(index, m_frames.keyColumns);
        const QRectF swatch(m_frames.key + QPointF(column * keyEntry.width(), row * keyEntry.height()),
                            QSizeF(12 * millimetre, 6.5 * millimetre));
        m_sheet.page.drawings.push_back({{outlineOf(swatch)}, paint, lineGrey});
        addNumber(paint, swatch.center(), 10, shadeOf(paint).x() > 130 ? black : white);
        const QPointF name(swatch.right() + millimetre, swatch.center().y() + digitHeight * nameSize / 2);
        m_sheet.page.texts.push_back({hexOf(paint).toLatin1(), name, nameSize, black});
    }

    void addToPreview(Argb paint) {
        std::vector outlines = m_tracing.outlinesAround([&](std::uint32_t shape) { return colorOf(shape) == paint; });
        for (Outline& outline : outlines) outline = placed(outline, m_frames.preview);
        m_sheet.page.drawings.push_back({std::move(outlines), paint, paint, 0.1});
    }

    const LabelMap& m_map;
    const Frames& m_frames;
    Pacer& m_pacer;
    Tracing m_tracing;
    std::vector<Argb> m_paints; ///< In the order of their numbers.
    PaintingSheet m_sheet;
};

} // namespace

PaintingSheet layOutSheet(const IndexedImage& image, Pixels original, QSizeF paper, Pacer& pacer) {
    const Frames frames = framesFor(image, paper);
    Artwork artwork = artworkOf(image, original, pacer);
    std::ranges::transform(artwork.map.palette, artwork.map.palette.begin(), hardenedColor);
    const Artwork cells = paintable(artwork, (frames.picture.size() / (cellMillimetres * millimetre)).toSize(), pacer);
    return SheetMaker(cells, frames, pacer).make();
}

} // namespace lloyd
