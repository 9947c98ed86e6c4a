#include "gui/shell/workspace_switcher.h"

#include "app/document/document.h"
#include "gui/paint/icons.h"
#include "gui/shell/incoming.h"
#include "gui/shell/recent_files.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/dialogs.h"

#include <QActionGroup>
#include <QFileInfo>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

namespace lloyd {

WorkspaceSwitcher::WorkspaceSwitcher(Commands& commands, Document& document, const RecentFiles& recent)
    : QObject(&commands), m_commands(&commands), m_document(&document), m_recent(&recent) {
    auto* menu = new QMenu("&Workspace", commands.viewMenu);
    commands.viewMenu->insertMenu(commands.viewMenu->actions().value(0), menu);
    auto* group = new QActionGroup(this);
    for (const Workspace workspace : allWorkspaces) {
        const WorkspaceInfo& info = infoOf(workspace);
        const QKeySequence key(QString("Alt+%1").arg(m_actions.size() + 1));
        QAction* action = commands.add(menu, info.title, key, [this, workspace] { choose(workspace); });
        action->setIcon(iconOf(info.icon));
        action->setToolTip(info.toolTip);
        action->setCheckable(true);
        m_actions << group->addAction(action);
    }
    m_actions.first()->setChecked(true);

    // A slow run is previewed before its data counts as replaced.
    connect(&document.playback(), &Playback::runReplaced, this, [this] {
        if (!suitsData(m_current)) enter(workspaceFor(m_document->run()->subject->recipe));
    });
    connect(&document, &Document::dataReplaced, this, [this] {
        if (std::exchange(m_staysFor, {}) != m_document->recipe()) enter(workspaceFor(m_document->recipe()));
    });
}

void WorkspaceSwitcher::enter(Workspace workspace) {
    m_actions[static_cast<int>(workspace)]->setChecked(true);
    if (std::exchange(m_current, workspace) != workspace) Q_EMIT changed(workspace);
}

void WorkspaceSwitcher::choose(Workspace workspace) {
    if (suitsData(workspace)) return enter(workspace);
    enter(m_current); // This takes the check mark back.
    if (!showsUntouchedSample()) return offerData(workspace);
    openSample(workspace);
}

bool WorkspaceSwitcher::suitsData(Workspace workspace) const {
    const DataRecipe& shown = m_document->run() ? m_document->run()->subject->recipe : m_document->recipe();
    return workspace == Workspace::Learn || workspace == workspaceFor(shown);
}

bool WorkspaceSwitcher::showsUntouchedSample() const {
    const DataRecipe& recipe = m_document->recipe();
    const DataFile* file = fileOf(recipe);
    const bool sample = file ? file->path.startsWith(':') : recipe == DataRecipe(defaultBlobs(2));
    return sample && !m_commands->action("Undo")->isEnabled();
}

void WorkspaceSwitcher::openSample(Workspace workspace) {
    m_commands->action(workspace == Workspace::Explore ? "Penguin Table" : "Coffee Photo")->trigger();
    Q_EMIT m_commands->done("This is a sample. Click Open, or drop a file of your own on the window.");
}

void WorkspaceSwitcher::offerData(Workspace workspace) {
    const bool table = workspace == Workspace::Explore;
    const FileType type = table ? FileType::Table : FileType::Image;
    QWidget* window = &m_commands->window();
    auto* box = new QMessageBox(QMessageBox::NoIcon, table ? "Explore a Table" : "Quantize a Photo",
                                table ? "Explore finds the groups in a table: a CSV file, a workbook or the like."
                                      : "Quantize reduces a photo, or any image, to a few colours.",
                                QMessageBox::Cancel, window);
    box->setObjectName("data for workspace");
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setIconPixmap(iconOf(infoOf(workspace).icon).pixmap(QSize(40, 40), window->devicePixelRatioF()));
    if (!showsUntouchedSample()) box->setInformativeText("What you open takes the place of the data that is open now.");
    const auto addChoice = [&](const QString& text, const std::function<void()>& act) {
        QPushButton* button = box->addButton(text, QMessageBox::AcceptRole);
        button->setAccessibleName(QString(text).remove('&').remove("…"));
        connect(button, &QPushButton::clicked, this, act);
        return button;
    };
    box->setDefaultButton(addChoice("&Open a File…", [=, this] {
        chooseOpenPath(window, *m_document, "Open", filterOf(type),
                       std::bind_front(&WorkspaceSwitcher::fileChosen, this));
    }));
    const QStringList& paths = m_recent->paths();
    if (const auto last = std::ranges::find(paths, type, typeOfFile); last != paths.end()) {
        const QString name = box->fontMetrics().elidedText(QFileInfo(*last).fileName(), Qt::ElideMiddle, 160);
        addChoice("&Reopen " + QString(name).replace('&', "&&"), [this, path = *last] { Q_EMIT fileChosen(path); });
    }
    addChoice("Try the &Sample", [=, this] { openSample(workspace); });
    box->open();
}

} // namespace lloyd
