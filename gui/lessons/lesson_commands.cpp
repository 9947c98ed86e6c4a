#include "gui/lessons/lesson_commands.h"

#include "gui/lessons/lesson_dialog.h"
#include "gui/lessons/lesson_gallery.h"
#include "gui/lessons/lesson_panel.h"
#include "gui/pages/page_context.h"
#include "gui/paint/icons.h"
#include "gui/scenes/scene_commands.h"
#include "gui/widgets/commands.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QMenu>

namespace lloyd {

LessonCommands::LessonCommands(Commands& commands, PageContext& context, PageTabs& pages, SceneCommands& scenes)
    : LaneTask(context.document.engine(), Priority::Foreground, std::bind_front(&Document::refuse, &context.document)),
      m_room{commands, context.document, pages},
      m_scenes(&scenes) {
    setParent(&commands);
    context.document.watch(*this);
    addCourseActions();
    commands.lessonsMenu->addSeparator();
    addShownLessonActions();
    commands.lessonsMenu->addSeparator();
    addTeachersActions();
}

void LessonCommands::addCourseActions() {
    Commands& commands = m_room.commands;
    QMenu* menu = commands.lessonsMenu;
    commands.add(menu, "Lesson &Gallery…", Qt::Key_G, [this] { showGallery(); })
        ->setToolTip("Shows all the lessons of the course (G).");
    // A stray key must not take the user's own file off the screen.
    const auto mayLeave = [this] {
        const DataFile* file = fileOf(m_room.document.recipe());
        return !file || file->path.startsWith(':') || m_course.placeOf(m_scenes->lessonPath()) >= 0;
    };
    QAction* next = commands.add(
        menu, "&Next Lesson", {}, [this] { goTo(m_place + 1); },
        [this, mayLeave] { return mayLeave() && m_place + 1 < std::ssize(m_course.entries); });
    next->setShortcuts({Qt::CTRL | Qt::Key_Right, Qt::CTRL | Qt::Key_PageDown});
    next->setIcon(iconOf("arrow-right"));
    next->setIconText("Next");
    next->setToolTip("Opens the next lesson (Ctrl+Right).");
    QAction* previous = commands.add(
        menu, "&Previous Lesson", {}, [this] { goTo(m_place - 1); },
        [this, mayLeave] { return mayLeave() && m_place > 0; });
    previous->setShortcuts({Qt::CTRL | Qt::Key_Left, Qt::CTRL | Qt::Key_PageUp});
    previous->setIcon(iconOf("arrow-left"));
    previous->setIconText("Previous");
    previous->setToolTip("Opens the lesson before (Ctrl+Left).");
    QMenu* builtIn = menu->addMenu("&Built-in Lessons");
    for (const auto& [path, lesson] : m_course.entries)
        commands.add(builtIn, lesson.title, {}, [this, path = path] { m_scenes->openScene(path); });
    connect(m_scenes, &SceneCommands::openingDeclined, this, [this] {
        m_place = m_course.placeOf(m_scenes->lessonPath());
        Q_EMIT m_room.commands.stateChanged();
    });
}

void LessonCommands::addShownLessonActions() {
    Commands& commands = m_room.commands;
    QMenu* menu = commands.lessonsMenu;
    const Commands::Condition shown = [this] { return m_panel && !m_panel->isHidden(); };
    QAction* reveal = commands.add(
        menu, "&Show What to Notice", Qt::Key_A, [] {}, [this] { return !m_scenes->lesson().notice.isEmpty(); });
    reveal->setCheckable(true);
    reveal->setToolTip("Gives the answer away (A).");
    commands
        .add(
            menu, "&Restart Lesson", {}, [this] { m_scenes->openScene(m_scenes->lessonPath()); },
            [this, shown] { return shown() && !m_scenes->lessonPath().isEmpty(); })
        ->setToolTip("Goes back to the lesson's own data and settings.");
    commands.add(menu, "&Close Lesson", {}, [this] { m_scenes->closeLesson(); }, shown)->setIcon(iconOf("x-lg"));
}

void LessonCommands::addTeachersActions() {
    Commands& commands = m_room.commands;
    QMenu* menu = commands.lessonsMenu;
    commands
        .add(
            menu, "&Make a Lesson…", {}, [this] { writeLesson(false); },
            [this] { return m_room.document.run() != nullptr; })
        ->setToolTip("Saves what is on screen as a lesson, with your own words.");
    commands.add(
        menu, "&Edit This Lesson…", {}, [this] { writeLesson(true); },
        [this] { return m_panel && !m_panel->isHidden(); });
    commands.add(menu, "&Open Course…", {}, [this] { chooseFolder(); })
        ->setToolTip("Takes the scenes of a folder as lessons, in the order of their names.");
    const auto useBuiltIn = [this] {
        setCourse(builtInCourse());
        showGallery();
    };
    commands.add(menu, "Built-&in Course", {}, useBuiltIn, [this] { return !m_course.folder.isEmpty(); })
        ->setToolTip("Goes back to the lessons that come with Lloydscope.");
}

LessonPanel* LessonCommands::addPanel() {
    m_panel = new LessonPanel(m_room);
    connect(m_scenes, &SceneCommands::lessonChanged, this, [this] {
        m_room.commands.action("Show What to Notice")->setChecked(false);
        showLesson();
    });
    connect(&m_room.document, &Document::dataReplaced, this, [this] {
        const DataRecipe &own = m_scenes->lessonRecipe(), &now = m_room.document.recipe();
        m_panel->setDataChanged(own != now && !invitesChange(m_scenes->lesson(), own, now));
    });
    return m_panel;
}

void LessonCommands::read(const QString& folder, bool showsGallery) {
    if (showsGallery) Q_EMIT m_room.document.requested();
    startJob("Reading the course", [this, folder, showsGallery](Job& job) {
        job.reply([this, showsGallery, course = readCourse(folder, job.pacer)] {
            setCourse(course);
            if (!showsGallery) return;
            m_folder = course.folder;
            Q_EMIT courseOpened(course.folder);
            m_room.document.showSomething();
            showGallery();
        });
    });
}

void LessonCommands::setCourse(Course course) {
    m_course = std::move(course);
    m_place = -1;
    m_pictures.clear();
    if (m_gallery) m_gallery->setCourse(m_course);
    showLesson();
}

void LessonCommands::chooseFolder() {
    if (m_gallery) m_gallery->reject(); // It would cover the message if the folder has no lessons.
    auto* dialog = new QFileDialog(&m_room.commands.window(), "Open Course", m_folder);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    connect(dialog, &QFileDialog::fileSelected, this, &LessonCommands::openCourse);
    dialog->open();
}

void LessonCommands::showGallery() {
    if (!m_gallery) {
        Commands& commands = m_room.commands;
        m_gallery = new LessonGallery(commands.window(), engine(),
                                      {commands.action("Open Course"), commands.action("Built-in Course")}, m_pictures);
        connect(m_gallery, &QDialog::finished, this, [this] { m_gallery = nullptr; });
        m_gallery->setCourse(m_course);
        connect(m_gallery, &LessonGallery::chosen, this, &LessonCommands::goTo);
    }
    m_gallery->openAt(m_place);
}

void LessonCommands::goTo(int place) {
    m_place = place;
    Q_EMIT m_room.commands.stateChanged();
    m_scenes->openScene(m_course.entries.at(place).path);
}

void LessonCommands::showLesson() {
    Lesson lesson = m_scenes->lesson();
    QString words;
    if (const int place = m_course.placeOf(m_scenes->lessonPath()); place >= 0) {
        m_place = place;
        if (lesson.title.isEmpty()) lesson.title = m_course.entries[place].lesson.title;
        words = QString("%1 of %2").arg(place + 1).arg(m_course.entries.size());
    }
    m_panel->setLesson(lesson, words);
    Q_EMIT m_room.commands.stateChanged();
}

void LessonCommands::writeLesson(bool edits) {
    m_room.document.playback().pause();
    auto* dialog = new LessonDialog(m_room, *m_scenes, edits, m_folder);
    connect(dialog, &LessonDialog::saved, this, [this](const QString& path) {
        m_folder = QFileInfo(path).absolutePath();
        if (m_folder == m_course.folder) read(m_folder, false);
    });
    dialog->open();
}

} // namespace lloyd
