#pragma once

#include <QStringList>

#include <functional>

class QWidget;

// Each function opens a dialog and returns at once, so no event loop runs inside another.

namespace lloyd {

class Document;

struct FileKind {
    QString title, filter;
    QString nameEnd;                ///< Follows the data's name in the name that is offered.
    QString suffix;                 ///< Added to a name that has no suffix. It may be empty.
    QString source = {};            ///< The input file, if that is not the shown subject's.
    QStringList otherSuffixes = {}; ///< Formats that can be written too, though the filter leaves them out.
};

/// Asks whether these files, which are in one folder, may be replaced. With none, it calls `replace` at once.
void askToReplace(QWidget* window, const QStringList& paths, const std::function<void()>& replace);

/// Asks where to save a file. A name whose suffix promises another format is refused. If adding the suffix gives the
/// name of an existing file, the user is asked before that is replaced.
void chooseSavePath(QWidget* window, Document& document, const FileKind& kind,
                    const std::function<void(const QString&)>& save);

/// Asks for a file that exists.
void chooseOpenPath(QWidget* window, Document& document, const QString& title, const QString& filter,
                    const std::function<void(const QString&)>& open);

void chooseManyImages(QWidget* window, Document& document, const std::function<void(const QStringList&)>& open);

void showMouseControls(QWidget* window);
void showAbout(QWidget* window);

} // namespace lloyd
