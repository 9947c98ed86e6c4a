#include "app/quantize/image_files.h"

#include "app/io/color_text.h"
#include "app/io/output_file.h"
#include "app/quantize/export.h"
#include "app/quantize/finish.h"
#include "compute/core/text.h"
#include "compute/image/color_point.h"

#include <QDir>
#include <QRegularExpression>

namespace lloyd {

ImageFiles::ImageFiles(const QString& path, const QByteArray& bytes) : m_image{path, bytes} {}

QString ImageFiles::name() const {
    return QFileInfo(m_image.path).completeBaseName();
}

void ImageFiles::addMasks(const IndexedImage& image, const QString& folder, Pacer& pacer) {
    m_masksFolder = folder;
    m_masksLackFrames = image.animation != nullptr;
    const std::vector<double> counts = pixelCountsOf(image, pacer);
    const qsizetype digits = std::max<qsizetype>(2, QString::number(counts.size()).size());
    QSet<Argb> colors;
    for (std::size_t entry = 0; entry < counts.size(); ++entry) {
        const Argb color = image.palette[entry];
        if (counts[entry] == 0 || alphaOf(color) == 0 || colors.contains(color)) continue;
        colors << color;
        const QString number = QString::number(entry + 1).rightJustified(digits, '0');
        m_masks.push_back(
            {QDir(folder).filePath(name() + '-' + number + '-' + hexOf(image.gamut.toSrgb(color)).mid(1) + ".png"),
             maskOf(image, color, pacer)});
    }
}

QStringList ImageFiles::maskPaths() const {
    QStringList paths;
    for (const File& mask : m_masks) paths << mask.path;
    return paths;
}

qint64 ImageFiles::size() const {
    qint64 bytes = m_image.bytes.size();
    for (const File& mask : m_masks) bytes += mask.bytes.size();
    return bytes;
}

void ImageFiles::check(const QStringList& inputs, const Replacing& replacing, Pacer& pacer) const {
    QStringList taken;
    if (replacing.forbids(m_image.path, m_image.bytes, pacer)) taken << m_image.path;
    for (const File& mask : m_masks) {
        if (QFileInfo::exists(mask.path)) refuseToOverwrite(mask.path, inputs);
        if (replacing.forbids(mask.path, mask.bytes, pacer)) taken << mask.path;
    }
    replacing.refuse(taken);
}

void ImageFiles::write(OutputFile& output, const Replacing& replacing, Pacer& pacer) const {
    output.write(m_image.bytes);
    output.sync();
    if (!m_masksFolder.isEmpty()) makeFolder(m_masksFolder);
    for (const File& mask : m_masks) {
        OutputFile file(mask.path, pacer);
        file.write(mask.bytes);
        replacing.commit(mask.path, file, pacer);
    }
    pacer.poll();
    replacing.commit(m_image.path, output, pacer);
}

QStringList ImageFiles::maskNotes() const {
    QStringList notes = staleMaskNotes();
    if (m_masksLackFrames) notes << "A mask cannot hold an animation, so the masks show its first frame.";
    return notes;
}

QStringList ImageFiles::staleMaskNotes() const {
    if (m_masksFolder.isEmpty()) return {};
    const QStringList own = maskPaths();
    QStringList names = masksIn(m_masksFolder).value(name());
    names.removeIf([&](const QString& found) { return own.contains(QDir(m_masksFolder).filePath(found)); });
    if (names.isEmpty()) return {};
    return {QStringLiteral("\"%1\" still holds %2 of this name, such as \"%3\". Do not mix old with new.")
                .arg(m_masksFolder, QString::fromStdString(counted(names.size(), "older mask")), names.front())};
}

QHash<QString, QStringList> masksIn(const QString& folder) {
    static const QRegularExpression mask(R"(^(.*)-\d{2,}-(?:[0-9a-f]{2}){3,4}\.png$)");
    QHash<QString, QStringList> masks;
    for (const QString& file : QDir(folder).entryList(QDir::Files | QDir::Hidden, QDir::Name))
        if (const QRegularExpressionMatch match = mask.match(file); match.hasMatch()) masks[match.captured(1)] << file;
    return masks;
}

} // namespace lloyd
