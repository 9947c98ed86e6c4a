#pragma once

#include <QMenu>

namespace lloyd {

/// A menu of the files that were opened last, the latest first.
class RecentFiles : public QMenu {
    Q_OBJECT
public:
    explicit RecentFiles(QWidget* parent);

    const QStringList& paths() const { return m_paths; }

    /// Keeps the first nine distinct absolute paths, which leaves out bundled samples.
    void setPaths(const QStringList& paths);
    void add(const QString& path) { setPaths(QStringList(path) + m_paths); }

Q_SIGNALS:
    void chosen(const QString& path);

private:
    void fill();

    QStringList m_paths;
};

} // namespace lloyd
