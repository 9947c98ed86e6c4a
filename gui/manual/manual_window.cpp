#include "gui/manual/manual_window.h"

#include "gui/manual/manual_pages.h"
#include "gui/paint/icons.h"

#include <QAction>
#include <QEvent>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QTextBrowser>
#include <QToolButton>

namespace lloyd {
namespace {

/// Shows the manual's pages as HTML, since the Markdown that Qt shows directly has no anchors.
class ManualBrowser : public QTextBrowser {
public:
    ManualBrowser() {
        setAccessibleName("Manual page");
        setOpenExternalLinks(true);
        document()->setDocumentMargin(18);
    }

private:
    void doSetSource(const QUrl& url, QTextDocument::ResourceType) override {
        QTextBrowser::doSetSource(source().resolved(url), QTextDocument::HtmlResource);
    }

    QVariant loadResource(int type, const QUrl& url) override {
        const QVariant content = QTextBrowser::loadResource(type, url);
        if (type != QTextDocument::HtmlResource) return content;
        const QString text = content.toString();
        if (!url.path().endsWith(".md")) return "<pre>" + text.toHtmlEscaped() + "</pre>";
        return manualHtml(text, viewport()->width() - 60);
    }

    void changeEvent(QEvent* event) override {
        QTextBrowser::changeEvent(event);
        if (event->type() == QEvent::PaletteChange && !source().isEmpty()) reload();
    }
};

class ManualWindow : public QWidget {
public:
    explicit ManualWindow(QWidget& parent) : QWidget(&parent, Qt::Window) {
        setObjectName("manual");
        setWindowTitle("Manual");
        setAttribute(Qt::WA_DeleteOnClose);
        m_search->setAccessibleName("Search the manual");
        m_search->setPlaceholderText("Search");
        m_search->setToolTip("Lists the pages that hold this text. Enter goes to the next place.");
        m_search->setClearButtonEnabled(true);
        m_list->setAccessibleName("Pages of the manual");
        m_list->setWordWrap(true);
        m_list->setSpacing(2);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        for (const ManualPage& page : m_pages) m_list->addItem(page.title);

        auto* bar = new QHBoxLayout;
        bar->addWidget(makeStepButton("Back", "arrow-left", QKeySequence::Back, &QTextBrowser::backward,
                                      &QTextBrowser::backwardAvailable));
        bar->addWidget(makeStepButton("Forward", "arrow-right", QKeySequence::Forward, &QTextBrowser::forward,
                                      &QTextBrowser::forwardAvailable));
        bar->addWidget(m_search, 1);
        auto* layout = new QGridLayout(this);
        layout->addLayout(bar, 0, 0);
        layout->addWidget(m_list, 1, 0);
        layout->addWidget(m_browser, 0, 1, 2, 1);
        layout->setColumnStretch(1, 1);
        addAction("Find", QKeySequence::Find, m_search, qOverload<>(&QWidget::setFocus));
        addAction("Close", Qt::Key_Escape, this, &QWidget::close);

        connect(m_list, &QListWidget::currentRowChanged, this, [this](int row) {
            if (row < 0 || row == rowOfSource()) return;
            m_browser->setSource(m_pages[row].url);
            m_browser->find(m_search->text());
        });
        connect(m_browser, &QTextBrowser::historyChanged, this, [this] { m_list->setCurrentRow(rowOfSource()); });
        connect(m_search, &QLineEdit::textChanged, this, &ManualWindow::filter);
        connect(m_search, &QLineEdit::returnPressed, this, &ManualWindow::findNext);
        resize((QSize(76, 52) * fontMetrics().height()).boundedTo(parent.size()));
    }

    void open(const QString& page) {
        show();
        m_browser->setSource(manualUrl(page));
        m_browser->setFocus();
    }

private:
    QToolButton* makeStepButton(const QString& text, const QString& icon, QKeySequence::StandardKey key,
                                void (QTextBrowser::*step)(), void (QTextBrowser::*available)(bool)) {
        QAction* action = addAction(iconOf(icon), text, key, m_browser, step);
        action->setEnabled(false);
        connect(m_browser, available, action, &QAction::setEnabled);
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        return button;
    }

    int rowOfSource() const {
        const auto found =
            std::ranges::find(m_pages, m_browser->source().adjusted(QUrl::RemoveFragment), &ManualPage::url);
        return found == m_pages.end() ? -1 : static_cast<int>(found - m_pages.begin());
    }

    void filter(const QString& text) {
        for (int row = 0; row < m_pages.size(); ++row)
            m_list->setRowHidden(row, !manualSource(m_pages[row].url).simplified().contains(text, Qt::CaseInsensitive));
    }

    /// Goes on in this page, and then in the next one that is listed.
    void findNext() {
        if (m_search->text().isEmpty() || m_browser->find(m_search->text())) return;
        for (int step = 1; step <= m_list->count(); ++step) {
            const int row = (m_list->currentRow() + step) % m_list->count();
            if (m_list->isRowHidden(row)) continue;
            m_list->setCurrentRow(row);
            m_browser->moveCursor(QTextCursor::Start);
            m_browser->find(m_search->text());
            return;
        }
    }

    const QList<ManualPage> m_pages = manualContents();
    QLineEdit* m_search = new QLineEdit;
    QListWidget* m_list = new QListWidget;
    ManualBrowser* m_browser = new ManualBrowser;
};

} // namespace

void showManual(QWidget& parent, const QString& page) {
    auto* open = parent.findChild<QWidget*>("manual", Qt::FindDirectChildrenOnly);
    if (!open || open->isHidden()) return (new ManualWindow(parent))->open(page);
    open->raise();
    open->activateWindow();
}

} // namespace lloyd
