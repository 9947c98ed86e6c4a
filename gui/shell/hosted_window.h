#pragma once

#include "app/scenes/scene.h"

#include <QSocketNotifier>

namespace lloyd {

class Document;
class MainWindow;

/// A window that another program has opened on a table of its own, as Python's `show` does with `lloydscope --hosted`.
///
/// The host writes one line of JSON to standard input, with a scene's `data` and perhaps its `settings` and `view`, and
/// a flat `start` of centres. The table needs no checksum, `reading` or `preparation`. Any further input, or its end,
/// closes the window. The answer on standard output is a `.npy` array with a row for each of the table's: its label,
/// and 1 if it is selected. There is none if the window was left without a result for that table.
class HostedWindow {
public:
    /// Throws an `Error` for a request that is not as described.
    HostedWindow(MainWindow& window, Document& document, const QByteArray& request);

    /// Waits for the request on standard input.
    static QByteArray readRequest();

    /// Closes the window once there is more on standard input.
    void followHost();

    /// Call it after the window has closed. It lets a run that is under way end first. Throws an `Error` if the table
    /// could not be opened or the answer not written.
    void answer(const QString& path = "/dev/stdout");

private:
    MainWindow* m_window;
    Document* m_document;
    QString m_table;
    QString m_failure;    ///< The document's latest.
    bool m_shown = false; ///< Whether the table has ever been shown.
    std::optional<QSocketNotifier> m_input;
    QObject m_connections;
};

} // namespace lloyd
