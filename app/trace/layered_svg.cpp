#include "app/trace/layered_svg.h"

#include "app/io/color_text.h"
#include "app/trace/svg_path.h"
#include "app/trace/tracing.h"
#include "compute/core/text.h"

#include <map>

namespace lloyd {
namespace {

/// Gathers path data into elements. XML parsers limit an attribute's length, so a long path continues in another.
class Paths {
public:
    void add(std::span<const Outline> outlines) {
        if (m_parts.empty() || m_parts.back().size() > 100'000) m_parts.emplace_back();
        m_parts.back() += svgPathData(outlines);
    }

    void moveTo(QByteArray& file, const QByteArray& attributes) {
        for (QByteArray& part : m_parts) file += "<path " + attributes + " d=\"" + std::exchange(part, {}) + "\"/>\n";
    }

private:
    std::vector<QByteArray> m_parts;
};

QByteArray rgbOf(Argb color) {
    return hexOf(color | 0xff000000).toLatin1();
}

class SvgWriter {
public:
    SvgWriter(const Artwork& artwork, Pacer& pacer) : m_artwork(artwork), m_pacer(pacer), m_tracing(artwork, pacer) {
        std::map<Argb, std::size_t> areas;
        std::array<std::size_t, 256> counts{};
        for (const std::uint8_t label : artwork.map.labels) ++counts[label];
        for (std::size_t entry = 0; entry < artwork.map.palette.size(); ++entry)
            if (counts[entry] > 0) areas[artwork.map.palette[entry]] += counts[entry];
        for (const auto& [color, area] : areas) {
            m_isOpaque &= qAlpha(color) == 255;
            if (qAlpha(color) > 0) m_layers.push_back(color);
        }
        std::ranges::stable_sort(m_layers, std::greater(), [&](Argb color) { return areas[color]; });
        for (const Argb color : artwork.map.palette)
            m_layerOfEntry.push_back(std::ranges::find(m_layers, color) - m_layers.begin());
    }

    TracedFile write(const std::optional<Resolution>& resolution) {
        constexpr std::size_t manyShapes = 20'000;
        const bool keepsPixels = m_artwork.kind == Artwork::Kind::PixelArt;
        m_file = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" "
                 "xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
                 "xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" " +
                 sizeAttributes(resolution) + (keepsPixels ? " shape-rendering=\"crispEdges\">\n" : ">\n");
        if (!keepsPixels) writeUnderlay();
        writeLayers();
        m_file += "</svg>\n";
        TracedFile traced{std::move(m_file), keepsPixels};
        if (m_tracing.shapeCount() > manyShapes)
            traced.notes << QString("The drawing has %1 shapes, which is a lot for an editor or a cutter. Despeckling "
                                    "and fewer colours give fewer.")
                                .arg(QString::fromStdString(grouped(m_tracing.shapeCount())));
        return traced;
    }

private:
    QByteArray sizeAttributes(const std::optional<Resolution>& resolution) const {
        const int width = m_artwork.map.width, height = m_artwork.map.height;
        const QString box = QString(R"(viewBox="0 0 %1 %2" )").arg(width).arg(height);
        if (!resolution || !isForPrint(resolution))
            return (box + R"(width="%1" height="%2")").arg(width).arg(height).toLatin1();
        return (box + R"(width="%1mm" height="%2mm" preserveAspectRatio="none")")
            .arg(1000.0 * width / resolution->x)
            .arg(1000.0 * height / resolution->y)
            .toLatin1();
    }

    std::size_t layerOf(std::uint32_t shape) const { return m_layerOfEntry[m_tracing.labelOf(shape)]; }

    bool isOpaque(std::uint32_t shape) const {
        return shape != Regions::outside && qAlpha(m_artwork.map.palette[m_tracing.labelOf(shape)]) == 255;
    }

    /// A renderer blends each shape into the screen's pixels by itself, so the background shows through where two
    /// shapes each cover half of one. The underlay puts the lower shape's colour beneath each such border: a wide line
    /// for small zooms, and a narrow one on top, where borders are close. It is the content of a marker, since
    /// renderers draw those but a cutter follows only the file's own paths.
    void writeUnderlay() {
        std::map<std::size_t, Paths> seams;
        std::vector<bool> hasSeam(m_tracing.shapeCount());
        for (const Border& border : m_tracing.borders()) {
            tick();
            if (!isOpaque(border.left) || !isOpaque(border.right)) continue;
            hasSeam[border.left] = hasSeam[border.right] = true;
            seams[std::min(layerOf(border.left), layerOf(border.right))].add({&border.curve, 1});
        }
        if (seams.empty()) return;
        m_file += "<defs>\n<g id=\"borders\" fill=\"none\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n";
        for (auto& [layer, paths] : seams) paths.moveTo(m_file, "stroke=\"" + rgbOf(m_layers[layer]) + '"');
        const QByteArray silhouette =
            svgPathData(m_tracing.outlinesAround([&](std::uint32_t shape) -> bool { return hasSeam[shape]; }));
        m_file += "</g>\n<clipPath id=\"opaque\"><path d=\"" + silhouette + "\"/></clipPath>\n";
        m_file += R"svg(<marker id="underlay" markerUnits="userSpaceOnUse" overflow="visible">)svg"
                  R"svg(<g clip-path="url(#opaque)">)svg";
        const auto lines = [](const QByteArray& width) {
            return R"(<use xlink:href="#borders" stroke-width=")" + width + "\"/>";
        };
        // Beside clear pixels, a broader underlay would show as a halo around thin outlines.
        if (m_isOpaque)
            m_file += "<path fill=\"" + rgbOf(m_layers.front()) + "\" d=\"" + silhouette + "\"/>" + lines("14");
        m_file += lines("5") + lines("1.5") + "</g></marker>\n</defs>\n";
        m_file += "<path id=\"seam-guard\" d=\"M0 0h0\" fill=\"none\" marker-start=\"url(#underlay)\"/>\n";
    }

    void writeLayers() {
        std::vector<Paths> layers(m_layers.size());
        for (std::uint32_t shape = 0; shape < m_tracing.shapeCount(); ++shape) {
            tick();
            if (layerOf(shape) < layers.size()) layers[layerOf(shape)].add(m_tracing.outlinesOf(shape));
        }
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            m_pacer.poll();
            const Argb color = m_layers[layer];
            const QByteArray name = hexOf(color).toLatin1();
            QByteArray paint = "fill=\"" + rgbOf(color) + '"';
            if (qAlpha(color) < 255)
                paint += " fill-opacity=\"" + QByteArray::number(qAlpha(color) / 255.0, 'g', 3) + '"';
            m_file +=
                "<g id=\"color-" + name.mid(1) + R"(" inkscape:groupmode="layer" inkscape:label=")" + name + "\">\n";
            layers[layer].moveTo(m_file, paint);
            m_file += "</g>\n";
        }
    }

    void tick() {
        if (++m_work % 1024 == 0) m_pacer.poll();
    }

    const Artwork& m_artwork;
    Pacer& m_pacer;
    std::size_t m_work = 0;
    Tracing m_tracing;
    std::vector<Argb> m_layers;              ///< From the bottom, which has the largest area.
    std::vector<std::size_t> m_layerOfEntry; ///< A clear entry's is beyond the layers.
    bool m_isOpaque = true;
    QByteArray m_file;
};

} // namespace

TracedFile traceToSvg(const IndexedImage& image, Pixels original, Pacer& pacer) {
    const Artwork artwork = artworkOf(image, original, pacer);
    return SvgWriter(artwork, pacer).write(image.resolution);
}

} // namespace lloyd
