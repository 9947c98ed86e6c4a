#include "app/io/replacing.h"

#include "app/io/number_text.h"
#include "app/io/output_file.h"

#include <QBuffer>
#include <QFileInfo>

namespace lloyd {
namespace {

/// A file that cannot be read counts as different.
bool differs(const QString& path, QIODevice& ours, Pacer& pacer) {
    constexpr qint64 pieceBytes = 1 << 20;
    QFile theirs(path);
    if (!theirs.open(QIODevice::ReadOnly) || !ours.open(QIODevice::ReadOnly) || theirs.size() != ours.size())
        return true;
    for (qint64 done = 0; done < ours.size(); done += pieceBytes) {
        if (done > 0) pacer.poll();
        const QByteArray piece = ours.read(pieceBytes);
        if (piece.isEmpty() || piece != theirs.read(pieceBytes)) return true;
    }
    return false;
}

std::string refusalOf(const QStringList& paths, const QString& advice) {
    const QString cause =
        paths.size() == 1 ? "a file with other contents has that name" : "files with other contents have those names";
    return QStringLiteral("Cannot write %1: %2. %3").arg(listOfFiles(paths), cause, advice).toStdString();
}

} // namespace

NamesTaken::NamesTaken(const QStringList& taken, const QString& advice)
    : Error(refusalOf(taken, advice)), paths(taken) {}

QString listOfFiles(const QStringList& paths) {
    constexpr qsizetype mostListed = 10;
    QStringList items;
    for (const QString& path : paths.mid(0, mostListed)) items << '"' + path + '"';
    if (paths.size() > mostListed) items << QString::number(paths.size() - mostListed) + " more";
    return inWords(items, "and");
}

Replacing Replacing::byForce(bool given) {
    return {.anything = given, .advice = "Give --force to replace what is there, or choose another folder."};
}

bool Replacing::protects(const QString& path) const {
    return !anything && !agreed.contains(path) && QFileInfo(path).isFile();
}

bool Replacing::forbids(const QString& path, const QByteArray& bytes, Pacer& pacer) const {
    QBuffer ours;
    ours.setData(bytes);
    return protects(path) && differs(path, ours, pacer);
}

bool Replacing::forbids(const QString& path, OutputFile& file, Pacer& pacer) const {
    if (!protects(path)) return false;
    file.sync();
    QFile ours(file.draftPath());
    return differs(path, ours, pacer);
}

void Replacing::refuse(const QStringList& paths) const {
    if (!paths.isEmpty()) throw NamesTaken(paths, advice);
}

void Replacing::commit(const QString& path, OutputFile& file, Pacer& pacer) const {
    if (!anything && !agreed.contains(path)) {
        if (file.commitIfNew()) return;
        if (forbids(path, file, pacer)) refuse({path});
    }
    file.commit();
}

} // namespace lloyd
