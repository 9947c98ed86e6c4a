#include "gui/export/page_recording.h"

#include "app/explore/shading.h"
#include "app/export/web_page.h"
#include "app/io/number_text.h"
#include "app/io/output_file.h"
#include "app/portrait/identifiers.h"
#include "gui/export/exporter.h"
#include "gui/pages/page_tabs.h"
#include "gui/views/caption.h"

#include <cmath>
#include <queue>

namespace lloyd {
namespace {

// These bound the time that a recording takes. `WebPage` bounds its size.
constexpr int mostFrames = 300, mostGlides = 10, picturesInAGlide = 5;

const FigureStyle wide{{1320, 720}, 1.5}, narrow{{660, 780}, 1.5};

Page* pageOfRun(const PageTabs& pages) {
    if (pages.page().canvas()) return &pages.page();
    return *std::ranges::find_if(pages.pages().rbegin(), pages.pages().rend(), &Page::showsResults);
}

std::shared_ptr<const Grouping> legendOf(const TableLook& look) {
    return look.shading ? look.shading->groups : look.coloring;
}

/// Whether the points are coloured by a column whose values stand for single rows, such as names.
bool legendNamesRows(const TableLook& look) {
    const std::shared_ptr<const Grouping> legend = legendOf(look);
    if (!legend) return false;
    const bool ramp = look.shading && !look.shading->stops.empty();
    const bool tooManyToList = look.shading && !ramp && !look.shading->rest.isEmpty();
    ColumnValues column{.column = legend->column,
                        .kind = ramp ? ValueKind::Number : ValueKind::Category,
                        .low = ramp ? look.shading->stops.front() : NAN};
    for (const QString& name : legend->names) column.levels.push_back(name.toStdString());
    return tooManyToList || identifiesRows(*look.subject->tableFile(), column);
}

QString inQuotes(const QString& name) {
    return "“" + name + "”";
}

std::vector<Exporter::Shot> shotsOf(const SideBySide& timeline, bool gliding) {
    const int count = timeline.lastPosition() + 1;
    std::vector<Exporter::Shot> shots;
    for (const int position : framesByPriority(count, mostFrames))
        for (const FigureStyle& style : {wide, narrow}) shots.push_back({.position = position, .style = style});
    // Glides come last, so a page has them only if it has room for every frame.
    const QEasingCurve easing(QEasingCurve::InOutQuad);
    for (int position = 1, glides = 0; gliding && count <= mostFrames && position < count && glides < mostGlides;
         ++position) {
        if (!timeline.glidesInto(position)) continue;
        ++glides;
        for (const FigureStyle& style : {wide, narrow})
            for (int i = 1; i <= picturesInAGlide; ++i)
                shots.push_back({position, easing.valueForProgress(i / (picturesInAGlide + 1.0)), {}, style});
    }
    return shots;
}

} // namespace

std::vector<int> framesByPriority(int count, int most) {
    std::vector<int> frames{count - 1};
    if (count > 1) frames.push_back(0);
    std::priority_queue<std::tuple<double, int, int>> gaps;
    const auto addGap = [&](int low, int high) {
        if (high - low > 1) gaps.emplace(std::sqrt(high) - std::sqrt(low), low, high);
    };
    for (addGap(0, count - 1); !gaps.empty() && std::ssize(frames) < most;) {
        const auto [width, low, high] = gaps.top();
        gaps.pop();
        frames.push_back((low + high) / 2);
        addGap(low, frames.back());
        addGap(frames.back(), high);
    }
    return frames;
}

bool PageRecording::isPossible(const PageContext& context) {
    const Run* run = context.document.run();
    return run && !run->growing && !run->frames.empty() && !context.document.activity();
}

PageRecording::PageRecording(PageContext& context, PageTabs& pages, Lesson lesson)
    : m_context(&context), m_pages(&pages), m_page(pageOfRun(pages)), m_lesson(std::move(lesson)) {}

QStringList PageRecording::tableContents() const {
    const TableLook& look = m_context->explorer.look();
    const QString rows = formatCount(static_cast<double>(look.subject->info.rows), "row");
    QStringList items, axes;
    for (const PlotAxis& axis : look.space->axes) axes << inQuotes(axis.name);
    if (!m_page->info().drawsPoints) {
        items << "a picture of the distances between the table's " + rows;
    } else {
        items << "a point for each of the table's " + rows +
                     (look.space->isMap
                          ? ", on their map"
                          : ", on the axes " + inWords(axes, "and") + ", from which those values can be read");
        if (legendOf(look) && !legendNamesRows(look))
            items << "each point's value of " + inQuotes(legendOf(look)->title) + ", as a colour with a legend";
    }
    const Annotations& annotations = m_context->document.annotations();
    if (std::ranges::any_of(annotations.styles, [](const auto& style) { return !style.second.name.isEmpty(); }))
        items << "the names of the clusters";
    if (!annotations.selection.empty()) items << "which points are selected";
    if (m_context->display.value().pointDistances) items << "one row's distances to the centres";
    return items << "any row numbers that the view shows, as under a small dendrogram";
}

QStringList PageRecording::contents() const {
    const Subject& subject = *m_context->document.run()->subject;
    QStringList items;
    if (subject.tableFile())
        items = tableContents();
    else if (subject.image())
        items << "the picture, at the page's size, and its colours";
    else
        items << "pictures of the " + formatCount(static_cast<double>(subject.info.rows), "point") +
                     (strokesOf(subject.recipe).empty() ? " that were generated" : " that were painted or generated");
    items << "the clusters and the caption of each step";
    if (!(m_lesson.title + m_lesson.tryThis + m_lesson.notice).isEmpty())
        items << "the lesson's title, what to try and what to notice";
    return items;
}

QString PageRecording::exclusions() const {
    const TableLook& look = m_context->explorer.look();
    QString text = look.subject
                       ? "It holds no file names or paths, no identifiers, no other columns and no list of rows."
                       : "It holds no file names or paths.";
    if (legendNamesRows(look))
        text += " The points are coloured by cluster, since " + inQuotes(legendOf(look)->title) + " would name rows.";
    return text;
}

QString PageRecording::statement() const {
    return "The page holds " + contents().join("; ") + ". " + exclusions();
}

void PageRecording::start(Exporter& exporter, const QString& path, const Done& done) const {
    if (legendNamesRows(m_context->explorer.look())) m_context->explorer.colorByCluster();
    m_pages->setCurrentWidget(m_page);
    Document& document = m_context->document;
    Lesson lesson = m_lesson;
    if (lesson.title.isEmpty())
        lesson.title = QString::fromStdString(document.run()->settings.method().name) + ", step by step";

    const auto page = document.engine().worker().owner()(
        std::make_unique<WebPage>(lesson, statement(), m_context->timeline.lastPosition() + 1));
    const auto html = std::make_shared<QByteArray>();
    const auto shoot = [page, &exporter, &document](const Exporter::Shot& shot) {
        const Moment& moment = document.playback().moment();
        return [page, step = WebPage::Step{shot.position, positionOf(moment), exporter.caption(moment), shot.glide < 1},
                layout = shot.style.value_or(wide).pixels == wide.pixels ? WebPage::Wide : WebPage::Narrow,
                picture = exporter.stage().record()](Job& job) { page->add(step, layout, picture, job.pacer); };
    };
    const auto finish = [page, html, path](Pacer& pacer) {
        *html = page->html();
        if (!path.isEmpty()) writeFile(path, *html, pacer);
        return html->size();
    };
    exporter.start({.path = path,
                    .view = &m_page->figure(),
                    .shots = shotsOf(m_context->timeline, m_page->info().drawsPoints),
                    .shoot = shoot,
                    .finish = finish,
                    .done = [page, html, done] { done(*html, page->omissions()); },
                    .enough = [page] { return page->full(); },
                    .awaitsAllWork = true});
}

} // namespace lloyd
