#include "gui/widgets/dialogs.h"

#include "app/document/document.h"
#include "app/formats/images/image_format.h"
#include "app/formats/output_name.h"
#include "app/io/replacing.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>

namespace lloyd {
namespace {

/// The file that is shown, if it is one of the user's.
QFileInfo shownFile(const Document& document) {
    const auto* file = document.run() ? fileOf(document.run()->subject->recipe) : nullptr;
    return file && !file->path.startsWith(':') ? QFileInfo(file->path) : QFileInfo();
}

/// Where to save beside a file. The table of a `HostedWindow` is a link to a descriptor, in a folder that will be
/// removed, so its results go to the folder of the host.
QString folderOf(const QFileInfo& file) {
    return file.symLinkTarget().startsWith("/proc/self/fd/") ? QDir::currentPath() : file.absolutePath();
}

QFileDialog* makeFileDialog(QWidget* window, const Document& document, const QString& title, const QString& filter) {
    const QFileInfo file = shownFile(document);
    auto* dialog = new QFileDialog(window, title, file.exists() ? folderOf(file) : QString(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    return dialog;
}

QString imageFilter() {
    return "Images (" + imageFilePatterns() + ')';
}

/// "csv" and "tsv" for "CSV table (*.csv);;TSV table (*.tsv)".
QStringList suffixesIn(const QString& filter) {
    static const QRegularExpression pattern(R"(\*\.(\w+))");
    QStringList suffixes;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(filter)) suffixes << match.captured(1);
    return suffixes;
}

void showText(QWidget* window, const QString& title, const QString& html) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, html, QMessageBox::Close, window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setIconPixmap(window->windowIcon().pixmap(QSize(64, 64), window->devicePixelRatioF()));
    box->open();
}

} // namespace

void askToReplace(QWidget* window, const QStringList& paths, const std::function<void()>& replace) {
    if (paths.isEmpty()) return replace();
    QStringList names;
    for (const QString& path : paths) names << QFileInfo(path).fileName();
    const bool one = paths.size() == 1;
    const QString question =
        one ? QString("%1 already exists in %2.\n\nReplace it?") : QString("%1 already exist in %2.\n\nReplace them?");
    auto* box =
        new QMessageBox(QMessageBox::Warning, one ? "Replace File" : "Replace Files",
                        question.arg(listOfFiles(names), QFileInfo(paths.front()).path()), QMessageBox::Cancel, window);
    box->setObjectName("replace files");
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* agree = box->addButton("&Replace", QMessageBox::DestructiveRole);
    agree->setAccessibleName("Replace");
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(agree, &QPushButton::clicked, window, replace);
    box->open();
}

void chooseSavePath(QWidget* window, Document& document, const FileKind& kind,
                    const std::function<void(const QString&)>& save) {
    QFileDialog* dialog = makeFileDialog(window, document, kind.title, kind.filter);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const QFileInfo source(kind.source.isEmpty() ? titleOf(document.run()->subject->recipe) : kind.source);
    if (kind.source.startsWith('/')) dialog->setDirectory(folderOf(source));
    dialog->selectFile(source.completeBaseName() + kind.nameEnd + (kind.suffix.isEmpty() ? "" : '.' + kind.suffix));
    // The suffix is added here, since a desktop's own dialog would ask about replacing the name without it.
    QObject::connect(dialog, &QFileDialog::fileSelected, window, [=, &document](const QString& typed) {
        const QString added = suffixesIn(dialog->selectedNameFilter()).value(0, kind.suffix);
        const bool bare = !added.isEmpty() && !QFileInfo(typed).fileName().contains('.');
        const QString path = bare ? typed + '.' + added : typed;
        QStringList suffixes = suffixesIn(kind.filter) + kind.otherSuffixes;
        suffixes.removeDuplicates();
        if (const QString refusal = suffixRefusal(path, suffixes); !refusal.isEmpty())
            return Q_EMIT document.failed(refusal);
        askToReplace(window, bare && QFileInfo(path).isFile() ? QStringList{path} : QStringList(),
                     [save, path] { save(path); });
    });
    dialog->open();
}

void chooseOpenPath(QWidget* window, Document& document, const QString& title, const QString& filter,
                    const std::function<void(const QString&)>& open) {
    QFileDialog* dialog = makeFileDialog(window, document, title, filter + ";;All files (*)");
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected, window, open);
    dialog->open();
}

void chooseManyImages(QWidget* window, Document& document, const std::function<void(const QStringList&)>& open) {
    QFileDialog* dialog = makeFileDialog(window, document, "Quantize Many Files", imageFilter());
    dialog->setFileMode(QFileDialog::ExistingFiles);
    QObject::connect(dialog, &QFileDialog::filesSelected, window, open);
    dialog->open();
}

void showMouseControls(QWidget* window) {
    showText(window, "Mouse Controls",
             "<table cellspacing='6'>"
             "<tr><td><b>Drag</b></td><td>Pan; in 3-D, orbit</td></tr>"
             "<tr><td><b>Shift + drag, or right drag</b></td><td>Pan in 3-D</td></tr>"
             "<tr><td><b>Drag a centroid</b></td><td>Move it; the strip of tools has more</td></tr>"
             "<tr><td><b>Wheel</b></td><td>Zoom about the pointer</td></tr>"
             "<tr><td><b>Double click</b></td><td>Fit to the window</td></tr>"
             "<tr><td><b>Rest on a point of a table</b></td><td>See its row</td></tr>"
             "<tr><td><b>Click a point, or a row of the matrix</b></td><td>Mark its nearest neighbours</td></tr>"
             "<tr><td><b>Drag with Lasso or Box</b></td><td>Select rows; Shift adds, Ctrl subtracts</td></tr>"
             "<tr><td><b>Right click a point or a row</b></td><td>Select its cluster; list examples</td></tr>"
             "<tr><td><b>Drag the divider</b></td><td>Compare original and quantized</td></tr>"
             "<tr><td><b>Click a swatch</b></td><td>See its pixels; copy, lock or recolour it</td></tr>"
             "<tr><td><b>Drop an image, table or scene</b></td><td>Open it</td></tr>"
             "</table>");
}

void showAbout(QWidget* window) {
    showText(window, "About Lloydscope",
             "<h3>Lloydscope " LLOYD_VERSION "</h3>"
             "<p>See clustering work, on the GPU or the CPU.</p>"
             "<p>The coffee photograph is by Rachel Michetti (CC0), courtesy of Pikolo Espresso Bar.</p>"
             "<p>The penguins were measured by Kristen Gorman and the Palmer Station LTER (CC0).</p>"
             "<p>The icons are Bootstrap Icons, by the Bootstrap Authors (MIT).</p>");
}

} // namespace lloyd
