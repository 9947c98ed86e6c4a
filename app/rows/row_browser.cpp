#include "app/rows/row_browser.h"

#include "app/document/document.h"
#include "app/explore/neighbor_finder.h"

namespace lloyd {
namespace {

bool sameCells(const Subject* first, const Subject* second) {
    if (!first || !second || fileOf(first->recipe)->path != fileOf(second->recipe)->path) return false;
    const Table &one = *first->tableFile(), &other = *second->tableFile();
    return one.columns == other.columns && one.sheet == other.sheet &&
           one.rowMap.inputRows() == other.rowMap.inputRows();
}

} // namespace

RowBrowser::RowBrowser(Document& document, const NeighborFinder& neighbors)
    : m_document(&document),
      m_neighbors(&neighbors),
      m_listing(document.engine().worker(), Priority::Foreground,
                [this](const std::exception_ptr& failure) {
                    if (failure) Q_EMIT m_document->engine().failed(messageOf(failure));
                    failure ? giveUp() : list();
                    Q_EMIT activityChanged();
                }),
      m_paging(document.engine().worker(), Priority::SlowDrawing,
               [this](const std::exception_ptr& failure) {
                   m_document->engine().report(failure);
                   if (m_pageWanted) readPage();
               }),
      m_locating(document.engine().worker(), Priority::SlowDrawing, [](const std::exception_ptr&) {}) {
    m_calm.setSingleShot(true);
    m_calm.setInterval(200);
    connect(&m_calm, &QTimer::timeout, this, &RowBrowser::followFrame);
    connect(&document.playback(), &Playback::frameChanged, this, [this] {
        constexpr std::size_t mostValuesForEachFrame = 1'000'000;
        const std::shared_ptr<const Subject> before = m_subject;
        adoptSubject();
        const bool large = m_subject && m_subject->info.rows * m_subject->info.columns > mostValuesForEachFrame;
        if (large && before == m_subject)
            m_calm.start();
        else
            followFrame();
    });
    connect(&document.playback(), &Playback::runReplaced, this, [this] {
        const std::shared_ptr<const Subject> before = m_subject;
        adoptSubject();
        if (before != m_subject) followFrame();
    });
    connect(&document, &Document::annotationsChanged, this, &RowBrowser::list);
    connect(&neighbors, &NeighborFinder::changed, this, &RowBrowser::list);
    document.watch(*this);
}

RowFilter RowBrowser::widestFilter() const {
    const auto* file = m_subject ? std::get_if<TableFile>(&m_subject->recipe) : nullptr;
    return file && !file->setAside.empty() ? RowFilter::Clustered : RowFilter::All;
}

void RowBrowser::adoptSubject() {
    const Run* run = m_document->playback().run();
    const std::shared_ptr<const Subject> subject = run && run->subject->tableFile() ? run->subject : nullptr;
    if (subject == m_subject) return;
    const RowFilter widestBefore = widestFilter();
    const bool same = sameCells(std::exchange(m_subject, subject).get(), subject.get());
    for (Lane* lane : {&m_listing, &m_paging, &m_locating}) lane->cancel();
    m_clusters = nullptr;
    m_started = {};
    m_list = nullptr;
    m_whenListed = {};
    if (!same || !m_active) m_page = nullptr;
    if (!same) m_view = {};
    if (!same || m_view.filter == widestBefore || m_view.filter == RowFilter::Selected) m_view.filter = widestFilter();
    m_view.cluster.reset();
    Q_EMIT viewChanged();
    Q_EMIT pageChanged();
    Q_EMIT activityChanged();
}

void RowBrowser::followFrame() {
    m_calm.stop();
    const Frame* frame = m_document->playback().moment().frame();
    m_clusters = m_subject && frame ? frame->labelledBy : nullptr;
    if (m_view.cluster && m_clusters &&
        (*m_view.cluster < 0 ? !m_clusters->hasNoise : *m_view.cluster >= m_clusters->count())) {
        m_view.cluster.reset();
        Q_EMIT viewChanged();
    }
    list();
}

void RowBrowser::setActive(bool active) {
    m_active = active;
    list();
}

void RowBrowser::setView(const RowView& view) {
    if (std::exchange(m_view, view) == view) return;
    m_first = 0;
    m_locating.cancel();
    Q_EMIT viewChanged();
    list();
}

RowList::Request RowBrowser::wanted() const {
    RowList::Request request{m_subject, m_clusters, m_view};
    if (m_view.filter == RowFilter::Selected) request.selection = m_document->annotations().selection;
    const std::shared_ptr<const Neighborhood>& found = m_neighbors->found();
    if (m_view.filter == RowFilter::Neighbors && found && found->subject.lock() == m_subject)
        request.neighborhood = found;
    return request;
}

void RowBrowser::list() {
    if (!m_subject || (!m_active && !m_whenListed)) return;
    const RowList::Request request = wanted();
    if (m_list && m_list->request() == request && m_whenListed) std::exchange(m_whenListed, {})(*m_list);
    // A search or a sort that is still wanted is left to finish, since the next list reuses it.
    if (wanted() != request || request == m_started || (m_listing.busy() && request.view == m_started.view)) return;
    m_started = request;
    m_listing.start([this, request, previous = m_list, own = m_document->engine().worker().owner()](Job& job) {
        job.reply([this, made = own(std::make_unique<RowList>(request, previous.get(), job.pacer))] {
            m_list = made;
            readPage();
        });
    });
    Q_EMIT activityChanged();
}

void RowBrowser::whenListed(std::function<void(const RowList&)> use) {
    m_whenListed = std::move(use);
    followFrame();
}

void RowBrowser::locate(std::size_t inputRow) {
    if (m_view.filter == RowFilter::Neighbors) return; // That list follows the clicked point by itself.
    whenListed([this, inputRow](const RowList& listed) {
        if (!listed.members().contains(inputRow)) {
            const bool clustered = listed.table().rowMap.clusteredRow(inputRow).has_value();
            setView({.filter = clustered ? widestFilter() : RowFilter::All, .sort = m_view.sort});
            return locate(inputRow);
        }
        m_locating.start([this, searched = m_list, inputRow](Job& job) {
            job.reply([this, position = searched->positionOf(inputRow, job.pacer)] { Q_EMIT located(position); });
        });
    });
}

void RowBrowser::setWindow(std::size_t first, std::size_t count) {
    m_first = first;
    m_count = count;
    readPage();
}

void RowBrowser::readPage() {
    m_pageWanted = m_paging.busy();
    if (!m_list || m_pageWanted) return;
    m_paging.start([this, source = m_list, first = m_first, count = m_count,
                    own = m_document->engine().worker().owner()](Job& job) {
        job.reply([this, made = own(std::make_unique<RowPage>(source, first, count, job.pacer))] {
            m_page = made;
            Q_EMIT pageChanged();
        });
    });
}

std::optional<Activity> RowBrowser::activity() const {
    if (!m_listing.busy()) return {};
    const RowView &next = m_started.view, listed = m_list ? m_list->request().view : RowView();
    const bool examples = next.filter == RowFilter::Typical || next.filter == RowFilter::Unusual;
    const char* text = next.search != listed.search               ? "Searching the rows"
                       : next.sort != listed.sort                 ? "Sorting the rows"
                       : examples && next.filter != listed.filter ? "Finding examples"
                                                                  : nullptr;
    return text ? std::optional(Activity{text, m_listing.progress().fraction}) : std::nullopt;
}

void RowBrowser::cancel() {
    if (!activity()) return;
    m_listing.cancel();
    giveUp();
    Q_EMIT activityChanged();
}

void RowBrowser::giveUp() {
    m_whenListed = {};
    setView(m_list ? m_list->request().view : RowView{widestFilter()});
}

} // namespace lloyd
