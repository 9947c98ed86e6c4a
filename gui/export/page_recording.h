#pragma once

#include "app/scenes/scene.h"

namespace lloyd {

class Exporter;
class Page;
class PageContext;
class PageTabs;

/// Records the finished run as a web page, through the page of the window that shows it.
class PageRecording {
public:
    /// Receives the file, and a sentence on the frames that it leaves out, which may be empty.
    using Done = std::function<void(const QByteArray& html, const QString& omissions)>;

    /// Whether there is a finished run, and no other work that could change its picture.
    static bool isPossible(const PageContext& context);

    /// Takes the current page if that follows the run, and otherwise the one that shows results.
    PageRecording(PageContext& context, PageTabs& pages, Lesson lesson);

    /// Lists the data that the page will hold, for the user to read before it is written.
    QStringList contents() const;

    /// Says what the page does not hold.
    QString exclusions() const;

    /// Returns both of those as one paragraph.
    QString statement() const;

    /// If `path` is not empty, the file is written there before `done` is called.
    void start(Exporter& exporter, const QString& path, const Done& done) const;

private:
    QStringList tableContents() const;

    PageContext* m_context;
    PageTabs* m_pages;
    Page* m_page;
    Lesson m_lesson;
};

/// Returns up to `most` of `count` frames, the most wanted first: the last, the first, and then always one in the
/// widest gap. Early gaps count as wider, since a run changes most at its start.
std::vector<int> framesByPriority(int count, int most);

} // namespace lloyd
