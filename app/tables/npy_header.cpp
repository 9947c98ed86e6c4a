#include "app/tables/npy_header.h"

#include "app/tables/table_error.h"
#include "compute/core/portable.h"

#include <QRegularExpression>
#include <QtEndian>

namespace lloyd {
namespace {

constexpr auto damaged = "its .npy header is damaged or cut short";

std::string_view take(std::string_view& bytes, std::size_t count) {
    if (bytes.size() < count) throw TableError(damaged);
    return std::exchange(bytes, bytes.substr(count)).substr(0, count);
}

/// The header is a Python dictionary. Returns what the group in `pattern` matches in the value of `key`.
QString entry(const QString& dictionary, const QString& key, const QString& pattern) {
    const auto match = QRegularExpression("['\"]" + key + R"(['"]\s*:\s*)" + pattern).match(dictionary);
    if (!match.hasMatch()) throw TableError(damaged);
    return match.captured(1);
}

} // namespace

NpyHeader takeNpyHeader(std::string_view& bytes) {
    take(bytes, npyMagic.size());
    const int version = static_cast<unsigned char>(take(bytes, 2).front());
    if (version < 1 || version > 3) throw TableError("its .npy version, " + std::to_string(version) + ", is unknown");
    const std::size_t length = version == 1 ? qFromLittleEndian<quint16>(take(bytes, 2).data())
                                            : qFromLittleEndian<quint32>(take(bytes, 4).data());
    const QString dictionary = QString::fromLatin1(QByteArrayView(take(bytes, length)));

    if (entry(dictionary, "descr", "(.)") == "[")
        throw TableError("it is a structured array. Save its fields as a plain two-dimensional one");
    NpyHeader header;
    header.type = entry(dictionary, "descr", R"(['"]([^'"]*)['"])").toStdString();
    header.fortranOrder = entry(dictionary, "fortran_order", "(True|False)") == "True";
    // Python 2 wrote an L after each length.
    for (const QString& part :
         entry(dictionary, "shape", R"(\(([^)]*)\))").remove('L').remove(' ').split(',', Qt::SkipEmptyParts)) {
        bool valid = false;
        header.shape.push_back(part.toULongLong(&valid));
        if (!valid) throw TableError(damaged);
    }
    return header;
}

std::string encodeNpyHeader(const NpyHeader& header) {
    std::string dictionary = "{'descr': '" + header.type +
                             "', 'fortran_order': " + (header.fortranOrder ? "True" : "False") + ", 'shape': (";
    for (const std::size_t length : header.shape) dictionary += std::to_string(length) + ", ";
    dictionary += ")}";
    // After the magic come the version, 1.0, and the length. The values start on a multiple of 64 bytes.
    const std::size_t before = npyMagic.size() + 4;
    const std::size_t length = roundUp(before + dictionary.size() + 1, 64) - before;
    dictionary.resize(length - 1, ' ');
    return std::string(npyMagic) + '\1' + '\0' + static_cast<char>(length & 0xff) + static_cast<char>(length >> 8) +
           dictionary + '\n';
}

} // namespace lloyd
