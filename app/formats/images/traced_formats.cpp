#include "app/formats/images/traced_formats.h"

#include "app/sheet/sheet_layout.h"
#include "app/trace/layered_svg.h"
#include "compute/core/text.h"

namespace lloyd {
namespace {

ImageFormat tracedFormat(const QString& suffix) {
    const auto isPdf = [](const QByteArray& start) { return start.startsWith("%PDF-1.4"); };
    const auto isSvg = [](const QByteArray& start) { return start.contains("?>\n<svg xmlns="); };
    const auto beginsLikeOurs = suffix == "pdf" ? +isPdf : +isSvg;
    return {.name = suffix.toUpper(),
            .suffixes = {suffix},
            .recognises = beginsLikeOurs,
            .couldHaveEncoded = beginsLikeOurs};
}

} // namespace

const std::vector<Paper>& papers() {
    static const std::vector<Paper> all{{"A4", {210, 297}}, {"A3", {297, 420}}, {"Letter", {215.9, 279.4}}};
    return all;
}

QStringList paperNames() {
    QStringList names;
    for (const Paper& paper : papers()) names << paper.name;
    return names;
}

ImageFormat svgFormat() {
    ImageFormat format = tracedFormat("svg");
    format.choice = "Traced SVG";
    format.subject = "A traced SVG";
    format.trace = traceToSvg;
    return format;
}

ImageFormat sheetFormat(const QString& suffix, const Paper& paper) {
    ImageFormat format = tracedFormat(suffix);
    format.choice = "Paint-by-numbers sheet";
    format.subject = "A paint-by-numbers sheet";
    format.mostColors = mostSheetColors;
    format.holdsTranslucency = false;
    format.trace = [suffix, paper](const IndexedImage& image, Pixels original, Pacer& pacer) {
        const auto [page, regions, paints] = layOutSheet(image, original, paper.millimetres, pacer);
        const std::string note = "The sheet has " + counted(regions, "region") + " in " + counted(paints, "colour") +
                                 ", on " + paper.name.toStdString() + " paper. What was too small to paint was merged.";
        return TracedFile{suffix == "pdf" ? pdfOf(page) : svgOf(page), false, {QString::fromStdString(note)}};
    };
    return format;
}

} // namespace lloyd
