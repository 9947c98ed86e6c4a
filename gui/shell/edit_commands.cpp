#include "gui/shell/edit_commands.h"

#include "app/runs/center_name.h"
#include "gui/paint/icons.h"
#include "gui/views/scatter_view.h"
#include "gui/widgets/commands.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QFrame>
#include <QMenu>
#include <QToolButton>

#include <algorithm>

namespace lloyd {
namespace {

/// Makes the entries of `menu` that speak of centroids use the method's own word. Their object names stay.
void nameCenters(const QMenu& menu, const Document& document, Commands& commands) {
    for (QAction* action : menu.actions()) {
        if (!action->text().contains("Centroid")) continue;
        commands.track([action, &document, text = action->text(), tip = action->toolTip()] {
            const QString name = centerName(document.settings().method());
            action->setText(QString(text).replace("Centroid", name));
            action->setToolTip(QString(tip).replace("Centroid", name));
        });
    }
}

} // namespace

EditCommands::EditCommands(QWidget& pages, Document& document, Commands& commands)
    : QObject(&pages), m_document(&document), m_editor(document) {
    QMenu* menu = commands.editMenu;
    const QList<QAction*> others = menu->actions();
    addUndoActions(menu, commands);
    menu->addSeparator();
    addTools(menu, commands);
    menu->addSeparator();
    addPointerActions(menu, commands);
    menu->addSeparator();
    nameCenters(*menu, document, commands);
    menu->addActions(others);

    QAction* improve = commands.add(
        commands.runMenu, "&Improve", Qt::Key_I, [this] { m_editor.improve(); },
        [this] { return m_editor.canImprove(); });
    improve->setToolTip(
        "Escapes a local minimum: adds centroids where the error is great, then removes the least useful.");
    commands.runMenu->insertAction(commands.action("Compare"), improve);

    for (ScatterView* view : pages.findChildren<ScatterView*>()) {
        if (&view->playback() != &document.playback()) continue;
        m_overlays << new HandOverlay(*view, document, m_editor, m_hand);
        addStrip(*view);
    }
    connect(&document.playback(), &Playback::runReplaced, this, [this] {
        if (m_document->run()->subject->empty())
            choose(Tool::Brush);
        else if (m_hand.paints() && !m_editor.canPaint())
            choose(Tool::Move);
    });
}

void EditCommands::addUndoActions(QMenu* menu, Commands& commands) {
    QUndoStack* stack = &m_editor.undoStack();
    QAction* undo = commands.add(menu, "&Undo", QKeySequence::Undo, [stack] { stack->undo(); });
    QAction* redo = commands.add(menu, "&Redo", {}, [stack] { stack->redo(); });
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    const auto refresh = [stack, undo, redo] {
        undo->setEnabled(stack->canUndo());
        redo->setEnabled(stack->canRedo());
        undo->setText(("&Undo " + stack->undoText()).trimmed());
        redo->setText(("&Redo " + stack->redoText()).trimmed());
    };
    connect(stack, &QUndoStack::indexChanged, undo, refresh);
    refresh();
}

void EditCommands::addTools(QMenu* menu, Commands& commands) {
    const std::function<bool()> canPaint = [this] { return m_editor.canPaint(); };
    const std::function<bool()> canEdit = [this] { return m_document->settings().method().editing() && !showsMap(); };
    auto* group = new QActionGroup(this);
    const auto addTool = [&](Tool tool, const QString& icon, const QString& text, const QString& help) {
        const QString key = QString::number(m_tools.size() + 1);
        QAction* action = commands.add(
            menu, text, QKeySequence(key), [this, tool] { choose(tool); }, Hand{tool}.paints() ? canPaint : canEdit);
        action->setIcon(iconOf(icon));
        action->setToolTip(QString("%1 (%2): %3").arg(action->objectName(), key, help));
        action->setCheckable(true);
        m_tools << group->addAction(action);
    };
    addTool(Tool::Move, "cursor-fill", "&Move Centroids", "drag one, and the clusters follow.");
    addTool(Tool::Add, "plus-circle", "&Add Centroids", "click where one should go.");
    addTool(Tool::Remove, "dash-circle", "Remo&ve Centroids", "click one.");
    addTool(Tool::Brush, "brush", "Pain&t Points", "drag over blobs in 2-D, or an empty canvas.");
    addTool(Tool::Eraser, "eraser", "&Erase Points", "drag over blobs in 2-D, or painted points.");
    m_tools.first()->setChecked(true);
    commands.add(menu, "&Smaller Brush", Qt::Key_Minus, [this] { resizeBrush(1 / 1.4); }, canPaint);
    commands.add(menu, "&Larger Brush", Qt::Key_Equal, [this] { resizeBrush(1.4); }, canPaint);
}

void EditCommands::addPointerActions(QMenu* menu, Commands& commands) {
    const auto hasCentroids = [this] { return m_editor.hasCentroids() && !showsMap(); };
    commands.add(menu, "Select Next &Centroid", Qt::Key_C, inView([this](HandOverlay& overlay) {
                     choose(Tool::Move);
                     overlay.selectNext();
                 }),
                 hasCentroids);
    commands.add(menu, "Remove Selecte&d Centroid", QKeySequence::Delete,
                 inView([](HandOverlay& overlay) { overlay.use(Tool::Remove); }), hasCentroids);
    QMenu* pointer = menu->addMenu("&Keyboard Pointer");
    const auto addNudge = [&](const QString& text, Qt::Key key, QPointF direction) {
        constexpr double pixels = 10;
        commands.add(pointer, text, Qt::SHIFT | key,
                     inView([direction](HandOverlay& overlay) { overlay.nudge(pixels * direction); }));
    };
    addNudge("Pointer &Left", Qt::Key_Left, {-1, 0});
    addNudge("Pointer &Right", Qt::Key_Right, {1, 0});
    addNudge("Pointer &Up", Qt::Key_Up, {0, -1});
    addNudge("Pointer &Down", Qt::Key_Down, {0, 1});
    commands.add(pointer, "Use the &Tool at the Pointer", Qt::SHIFT | Qt::Key_Return,
                 inView([this](HandOverlay& overlay) { overlay.use(m_hand.tool); }));
}

void EditCommands::addStrip(ScatterView& view) {
    auto* strip = new QFrame;
    strip->setObjectName("tools");
    strip->setFrameShape(QFrame::StyledPanel);
    strip->setAutoFillBackground(true);
    strip->setAttribute(Qt::WA_NoMousePropagation);
    strip->setCursor(Qt::ArrowCursor);
    auto* buttons = new QVBoxLayout(strip);
    buttons->setContentsMargins(1, 1, 1, 1);
    buttons->setSpacing(0);
    for (QAction* action : std::as_const(m_tools)) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAccessibleName(action->objectName());
        button->setAutoRaise(true);
        button->setIconSize({16, 16});
        buttons->addWidget(button);
    }
    view.setAttribute(Qt::WA_LayoutOnEntireRect);
    auto* corner = new QVBoxLayout(&view);
    corner->setSizeConstraint(QLayout::SetNoConstraint);
    corner->setContentsMargins(4, 4, 4, 4);
    corner->addWidget(strip, 0, Qt::AlignRight | Qt::AlignTop);
    m_strips << strip;
}

void EditCommands::setOffersTools(bool offers) {
    m_offersTools = offers;
    choose(offers ? m_hand.tool : Tool::Move);
}

void EditCommands::showStrips() {
    const bool shown = m_offersTools || m_hand.tool != Tool::Move;
    for (QWidget* strip : std::as_const(m_strips)) {
        strip->setVisible(shown);
        // The strip also uses the axes' margin.
        strip->parentWidget()->setContentsMargins(0, 0, shown ? strip->sizeHint().width() / 2 + 4 : 0, 0);
    }
}

bool EditCommands::showsMap() const {
    return std::ranges::any_of(m_overlays, [](const HandOverlay* overlay) {
        const auto& space = static_cast<const ScatterView*>(overlay->parentWidget())->space();
        return space && space->embedding;
    });
}

void EditCommands::choose(Tool tool) {
    m_hand.tool = tool;
    m_tools[static_cast<int>(tool)]->setChecked(true);
    showStrips();
    for (HandOverlay* overlay : m_overlays) {
        overlay->refresh();
        overlay->update();
    }
}

void EditCommands::resizeBrush(double factor) {
    m_hand.brushRadius = std::clamp(m_hand.brushRadius * factor, 7.0, 160.0);
    choose(m_hand.paints() ? m_hand.tool : Tool::Brush);
}

std::function<void()> EditCommands::inView(const std::function<void(HandOverlay&)>& act) {
    return [this, act] {
        const auto visible = std::ranges::find_if(m_overlays, &QWidget::isVisible);
        if (visible == m_overlays.end() || !m_document->run()) return;
        (*visible)->parentWidget()->setFocus();
        act(**visible);
    };
}

} // namespace lloyd
