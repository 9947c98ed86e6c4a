#include "app/export/web_page.h"

#include "app/formats/images/webp_writer.h"
#include "app/io/input_file.h"
#include "app/io/number_text.h"
#include "app/report/markup.h"

#include <QJsonDocument>

#include <cmath>

namespace lloyd {
namespace {

double rounded(double pixels) {
    return std::round(pixels * 10) / 10;
}

QJsonValue colorOf(const QColor& color) {
    if (!color.isValid()) return {};
    return QString::asprintf("#%02x%02x%02x%02x", color.red(), color.green(), color.blue(), color.alpha());
}

/// The result has no "<", so nothing in it can end the script element that holds it.
QByteArray jsonOf(const QJsonValue& value) {
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).sliced(1).chopped(1).replace('<', "\\u003c");
}

QString resource(const QString& name) {
    QFile file(":/page/" + name);
    openInput(file);
    return QString::fromUtf8(file.readAll());
}

bool isDisc(const Mark& mark) {
    const auto* ellipse = std::get_if<Mark::Ellipse>(&mark.shape);
    return ellipse && mark.fill.isValid() && !mark.stroke.isValid() &&
           qFuzzyCompare(ellipse->bounds.width(), ellipse->bounds.height());
}

/// Counts the discs at the front of `marks` that can be stored together. A batch is short, so that a change in a few
/// points leaves most batches as they were.
std::size_t leadingDiscs(std::span<const Mark> marks) {
    constexpr std::size_t batch = 200;
    const std::span front = marks.first(std::min(marks.size(), batch));
    const auto joins = [&first = front.front()](const Mark& mark) {
        return isDisc(mark) && mark.transform == first.transform && mark.clip == first.clip &&
               mark.opacity == first.opacity;
    };
    return std::ranges::find_if_not(front, joins) - front.begin();
}

} // namespace

WebPage::WebPage(Lesson lesson, QString contents, int framesInRun)
    : m_lesson(std::move(lesson)), m_contents(std::move(contents)), m_framesInRun(framesInRun) {
    m_bytes = html().size();
}

void WebPage::add(const Step& step, Layout layout, const VectorPicture& picture, Pacer& pacer) {
    if (m_full) return;
    const qsizetype partsBefore = m_parts.size();
    const int position = partFor(step.position), caption = partFor(step.caption), part = pictureOf(picture, pacer);
    constexpr qsizetype mostForAnEntry = 64;
    m_bytes += mostForAnEntry;
    m_full = m_bytes >= mostBytes && !completeFrames().isEmpty();
    if (m_full) return m_parts.resize(partsBefore);
    Recorded& frame = m_frames[step.index];
    if (step.gliding) return frame.glides[layout].append(part);
    frame.position = position;
    frame.caption = caption;
    frame.pictures[layout] = part;
}

int WebPage::partFor(const QJsonValue& value) {
    const QByteArray json = jsonOf(value);
    if (const auto known = m_numbers.constFind(json); known != m_numbers.cend()) return *known;
    m_parts << json;
    m_bytes += json.size() + 1;
    return m_numbers[json] = static_cast<int>(m_parts.size()) - 1;
}

int WebPage::styleOf(const Mark& mark, bool withFill) {
    const QTransform& map = mark.transform;
    QJsonArray dashes;
    for (const double length : mark.dashes) dashes << rounded(length * mark.strokeWidth);
    return partFor(QJsonArray{partFor(pathData(mark.clip)),
                              QJsonArray{map.m11(), map.m12(), map.m21(), map.m22(), map.dx(), map.dy()}, mark.opacity,
                              withFill ? colorOf(mark.fill) : QJsonValue(), colorOf(mark.stroke), mark.strokeWidth,
                              dashes, capName(mark)});
}

/// Points keep their places through a run and change only their colours, so the two are separate parts.
int WebPage::discsOf(std::span<const Mark> circles) {
    QJsonArray places, colors;
    QHash<QRgb, int> known;
    for (const Mark& mark : circles) {
        const QRectF& bounds = std::get<Mark::Ellipse>(mark.shape).bounds;
        places << rounded(bounds.center().x()) << rounded(bounds.center().y()) << rounded(bounds.width() / 2);
        if (!known.contains(mark.fill.rgba())) known[mark.fill.rgba()] = partFor(colorOf(mark.fill));
        colors << known[mark.fill.rgba()];
    }
    return partFor(QJsonArray{"discs", styleOf(circles.front(), false), partFor(places), partFor(colors)});
}

int WebPage::bitmapOf(const QImage& image, Pacer& pacer) {
    const QImage pixels = image.convertToFormat(QImage::Format_ARGB32);
    const std::size_t hash = qHashBits(pixels.constBits(), pixels.sizeInBytes(), pixels.width());
    if (!m_bitmaps.contains(hash))
        m_bitmaps[hash] = partFor("data:image/webp;base64," + QString(encodeLossyWebP(pixels, pacer).toBase64()));
    return m_bitmaps[hash];
}

int WebPage::shapeOf(const Mark& mark, Pacer& pacer) {
    const int style = styleOf(mark, true);
    if (const auto* text = std::get_if<Mark::Text>(&mark.shape)) {
        const QString font =
            QString::asprintf("%s%s%dpx", text->italic ? "italic " : "", text->bold ? "bold " : "", text->pixelSize);
        return partFor(QJsonArray{"text", style, text->text, rounded(text->origin.x()), rounded(text->origin.y()),
                                  rounded(text->width), font});
    }
    if (const auto* bitmap = std::get_if<Mark::Bitmap>(&mark.shape)) {
        const QRectF& area = bitmap->area;
        return partFor(QJsonArray{"bitmap", style, bitmapOf(bitmap->image.copy(bitmap->part), pacer), rounded(area.x()),
                                  rounded(area.y()), rounded(area.width()), rounded(area.height())});
    }
    QPainterPath path;
    if (const auto* ellipse = std::get_if<Mark::Ellipse>(&mark.shape))
        path.addEllipse(ellipse->bounds);
    else
        path = std::get<QPainterPath>(mark.shape);
    return partFor(
        QJsonArray{"path", style, pathData(path), path.fillRule() == Qt::OddEvenFill ? "evenodd" : "nonzero"});
}

int WebPage::pictureOf(const VectorPicture& picture, Pacer& pacer) {
    QJsonArray marks;
    for (std::span rest(picture.marks); !rest.empty();) {
        pacer.poll();
        const std::size_t discs = leadingDiscs(rest);
        marks << (discs > 0 ? discsOf(rest.first(discs)) : shapeOf(rest.front(), pacer));
        rest = rest.subspan(std::max<std::size_t>(discs, 1));
    }
    return partFor(QJsonArray{picture.size.width(), picture.size.height(), marks});
}

QJsonArray WebPage::completeFrames() const {
    QJsonArray frames;
    for (const auto& [index, frame] : m_frames) {
        if (!frame.pictures[Wide] || !frame.pictures[Narrow]) continue;
        std::array<QJsonArray, 2> pictures = frame.glides;
        for (const Layout layout : {Wide, Narrow}) pictures[layout] << frame.pictures[layout].value_or(0);
        frames << QJsonArray{frame.position, frame.caption, pictures[Wide], pictures[Narrow]};
    }
    return frames;
}

QString WebPage::omissions() const {
    const qsizetype kept = completeFrames().size();
    if (kept == m_framesInRun) return {};
    return QString("To stay small, the page shows %1 of the run's %2 steps, and more of the early ones.")
        .arg(formatCount(static_cast<double>(kept)), formatCount(m_framesInRun));
}

QByteArray WebPage::html() const {
    const QByteArray recording = "{\"frames\":" + jsonOf(completeFrames()) + ",\"parts\":[" + m_parts.join(',') + "]}";
    const std::map<QString, Markup> fields{{"title", m_lesson.title},
                                           {"try", m_lesson.tryThis},
                                           {"notice", m_lesson.notice},
                                           {"omissions", omissions()},
                                           {"contents", m_contents},
                                           {"style", Markup::trusted(resource("player.css"))},
                                           {"script", Markup::trusted(resource("painter.js") + resource("player.js"))},
                                           {"recording", Markup::trusted(QString::fromUtf8(recording))}};
    // In the template, a field's name stands between two @ signs.
    QString page;
    for (bool isName = false; const QString& piece : resource("page.html").split('@'))
        page += std::exchange(isName, !isName) ? fields.at(piece).html() : piece;
    return page.toUtf8();
}

} // namespace lloyd
