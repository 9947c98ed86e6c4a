#include "app/formats/palettes/ase_palette.h"

#include "app/io/input_file.h"
#include "compute/image/color_point.h"

#include <QDataStream>
#include <QRgb>

#include <algorithm>

// A file is "ASEF", a version, and a count of blocks, each with a type and a length. A colour's block holds its name in
// UTF-16, a model of four letters, that model's values, and how it is used. All numbers are big-endian.

namespace lloyd {
namespace {

constexpr quint16 colorBlock = 1;

/// A big-endian stream with floats of 32 bits.
class AseStream : public QDataStream {
public:
    explicit AseStream(const QByteArray& bytes) : QDataStream(bytes) { setFloatingPointPrecision(SinglePrecision); }
    explicit AseStream(QByteArray* bytes) : QDataStream(bytes, WriteOnly) {
        setFloatingPointPrecision(SinglePrecision);
    }

    template <typename T>
    T next() {
        T value{};
        *this >> value;
        return value;
    }
};

QByteArray blockOf(const Swatch& swatch) {
    constexpr quint16 normalUse = 2;
    QByteArray block;
    AseStream out(&block);
    out << static_cast<quint16>(swatch.name.size() + 1);
    for (const QChar letter : swatch.name + QChar(0)) out << letter;
    out.writeRawData("RGB ", 4);
    for (int channel = 0; channel < 3; ++channel) out << static_cast<float>(channelOf(swatch.color, channel)) / 255;
    out << normalUse;
    return block;
}

Argb fromShares(float red, float green, float blue) {
    const auto level = [](float share) { return share > 0 ? qRound(255 * std::min(share, 1.0F)) : 0; };
    return qRgb(level(red), level(green), level(blue));
}

/// Adobe's L runs from 0 to 1, and its white is D50.
Argb fromLab(float lightness, float a, float b) {
    const float y = (100 * lightness + 16) / 116;
    const Triple xyz{0.96422F * inverseLabCurve(y + a / 500), inverseLabCurve(y),
                     0.82521F * inverseLabCurve(y - b / 200)};
    const Triple light = xyz.times({3.1338561F, -1.6168667F, -0.4906146F}, {-0.9787684F, 1.9161415F, 0.0334540F},
                                   {0.0719453F, -0.2289914F, 1.4052427F});
    return 0xff000000 | levelOf(light.x) << 16 | levelOf(light.y) << 8 | levelOf(light.z);
}

Swatch readSwatch(AseStream& in, const QString& path) {
    QString name;
    for (int left = in.next<quint16>(); left > 0; --left) name += in.next<QChar>();
    name.remove(QChar(0));
    QByteArray model(4, ' ');
    in.readRawData(model.data(), 4);
    model = model.trimmed().toUpper();

    const auto first = in.next<float>();
    if (model == "GRAY") return {fromShares(first, first, first), name};
    const auto second = in.next<float>(), third = in.next<float>();
    if (model == "RGB") return {fromShares(first, second, third), name};
    if (model == "LAB") return {fromLab(first, second, third), name};
    if (model != "CMYK") throw readError(path, "the ASE palette is damaged: a swatch has no known colour model");
    const float white = 1 - in.next<float>();
    return {fromShares((1 - first) * white, (1 - second) * white, (1 - third) * white), name};
}

} // namespace

bool isAse(const QByteArray& bytes) {
    return bytes.startsWith("ASEF");
}

QByteArray encodeAse(std::span<const Swatch> swatches) {
    QByteArray bytes;
    AseStream out(&bytes);
    out.writeRawData("ASEF\0\1\0\0", 8);
    out << static_cast<quint32>(swatches.size());
    for (const Swatch& swatch : swatches) out << colorBlock << blockOf(swatch); // An array is written with its length.
    return bytes;
}

std::vector<Swatch> decodeAse(const QByteArray& bytes, const QString& path) {
    const auto checkWhole = [&](const AseStream& stream) {
        if (stream.status() != QDataStream::Ok) throw readError(path, "the ASE palette is cut short");
    };
    AseStream in(bytes);
    in.skipRawData(8);
    std::vector<Swatch> swatches;
    for (auto left = in.next<quint32>(); left > 0; --left) {
        const auto type = in.next<quint16>();
        AseStream block(in.next<QByteArray>());
        checkWhole(in);
        if (type == colorBlock) swatches.push_back(readSwatch(block, path));
        checkWhole(block);
    }
    checkWhole(in);
    return swatches;
}

} // namespace lloyd
