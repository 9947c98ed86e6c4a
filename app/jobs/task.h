#pragma once

#include <QObject>

#include <optional>

namespace lloyd {

/// Work in progress, for a progress bar.
struct Activity {
    QString text;
    double fraction = 0; ///< 0 where it is not known.
};

/// Work that is not a document's own, but shares its progress bar and its Cancel: see `Document::watch`.
class Task : public QObject {
    Q_OBJECT
public:
    virtual std::optional<Activity> activity() const = 0;

    /// Whether a file that the user asked for is still being written.
    virtual bool writing() const { return false; }

    /// Does nothing where there is no activity.
    virtual void cancel() = 0;

Q_SIGNALS:
    /// Emitted when work begins or ends.
    void activityChanged();
};

} // namespace lloyd
