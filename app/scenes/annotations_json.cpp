#include "app/scenes/annotations_json.h"

#include "app/io/color_text.h"
#include "app/runs/cluster_names.h"
#include "compute/core/limits.h"

#include <QtEndian>

#include <limits>

namespace lloyd {

QJsonObject rowSetToJson(const RowSet& rows) {
    QByteArray bytes(static_cast<qsizetype>(rows.words().size_bytes()), Qt::Uninitialized);
    qToLittleEndian<quint64>(rows.words().data(), std::ssize(rows.words()), bytes.data());
    return {{"count", static_cast<qint64>(rows.count())}, {"bits", QString::fromLatin1(qCompress(bytes).toBase64())}};
}

RowSet rowSetFrom(const JsonField& json) {
    if (!json.present()) return {};
    const auto count = static_cast<std::size_t>(json["count"].whole(1, maxRows));
    const QByteArray packed = QByteArray::fromBase64(json["bits"].text().toLatin1());
    // The first four bytes give the size after unpacking.
    const bool fits = packed.size() > 4 && qFromBigEndian<quint32>(packed.constData()) <= maxRows / 8;
    const QByteArray bytes = fits ? qUncompress(packed) : QByteArray();
    std::vector<std::uint64_t> words(bytes.size() / 8);
    if (!words.empty()) qFromLittleEndian<quint64>(bytes.constData(), std::ssize(words), words.data());
    RowSet rows(std::move(words));
    json["bits"].require(rows.count() == count, "the packed bits of as many rows as \"count\" says");
    return rows;
}

void addAnnotations(QJsonObject& json, const Annotations& annotations) {
    if (!annotations.selection.empty()) json["selection"] = rowSetToJson(annotations.selection);
    QJsonArray clusters;
    for (const auto& [number, style] : annotations.styles) {
        QJsonObject cluster{{"cluster", number}};
        if (!style.name.isEmpty()) cluster["name"] = style.name;
        if (style.color) cluster["color"] = hexOf(*style.color);
        clusters.append(cluster);
    }
    if (!clusters.isEmpty()) json["clusters"] = clusters;
}

Annotations annotationsFrom(const JsonField& json) {
    Annotations annotations{rowSetFrom(json["selection"])};
    for (const JsonField& cluster : json["clusters"].items()) {
        const auto number = static_cast<int>(cluster["cluster"].whole(0, std::numeric_limits<int>::max()));
        cluster["cluster"].require(!annotations.styles.contains(number), "a cluster that is not listed already");
        ClusterStyle& style = annotations.styles[number];
        if (cluster["name"].present()) style.name = tidyName(cluster["name"].text());
        if (!cluster["color"].present()) continue;
        style.color = parseHexColor(cluster["color"].text());
        cluster["color"].require(style.color.value_or(0) >> 24 == 0xff, "an opaque colour such as #0072b2");
    }
    return annotations;
}

} // namespace lloyd
