#include "app/document/editor.h"

#include "app/runs/center_name.h"
#include "compute/core/limits.h"
#include "compute/methods/kmeans/kmeans.h"
#include "compute/methods/kmeans/quantize.h"

#include <QScopedValueRollback>

#include <algorithm>

namespace lloyd {

/// An undo step. Both undo and redo swap the document's setup with the stored one.
class Editor::UndoStep : public QUndoCommand {
public:
    /// The change has been applied already, so the first `redo` does nothing.
    UndoStep(const QString& text, Editor& editor, Setup before, int mergeId = -1)
        : QUndoCommand(text), m_editor(&editor), m_other(std::move(before)), m_mergeId(mergeId) {}

    void undo() override { m_editor->restore(std::exchange(m_other, m_editor->m_document->setup())); }
    void redo() override {
        if (std::exchange(m_pushed, true)) undo();
    }
    int id() const override { return m_mergeId; }
    bool mergeWith(const QUndoCommand*) override { return true; }

private:
    Editor* m_editor;
    Setup m_other;
    int m_mergeId;
    bool m_pushed = false;
};

/// An undo step that swaps only the selection, the styles or both, and so leaves the run alone.
///
/// Of selections in a row, only the latest few can be undone one by one. The earlier ones become one step, so that they
/// do not bury the steps before them.
class Editor::AnnotationStep : public QUndoCommand {
public:
    AnnotationStep(const QString& text, Editor& editor, Setup before)
        : QUndoCommand(text), m_editor(&editor), m_other(std::move(before)) {
        const Annotations now = editor.m_document->setup().annotations;
        m_selects = now.selection != m_other.annotations.selection;
        m_styles = now.styles != m_other.annotations.styles;
    }

    void undo() override {
        const QScopedValueRollback restoring(m_editor->m_restoring, true);
        Document& document = *m_editor->m_document;
        const Setup other = m_other;
        m_other = document.setup();
        if (m_selects) document.restoreSelection(other.annotations.selection);
        if (m_styles) document.restoreStyles(other);
    }
    void redo() override {
        if (std::exchange(m_pushed, true)) undo();
    }
    int id() const override { return m_styles ? -1 : selecting; }

    bool mergeWith(const QUndoCommand* next) override {
        const QUndoStack& stack = m_editor->m_undoStack;
        const int first = stack.index() - mostSelections;
        for (int index = first; index < stack.index(); ++index)
            if (index < 0 || stack.command(index)->id() != selecting) return false;
        // The first step now covers the second too, and each later one takes the place of the one before it.
        for (int index = first + 1; index < stack.index(); ++index) {
            auto& step = static_cast<AnnotationStep&>(*const_cast<QUndoCommand*>(stack.command(index)));
            const auto& later = static_cast<const AnnotationStep&>(&step == this ? *next : *stack.command(index + 1));
            step.m_other = later.m_other;
            step.setText(later.text());
        }
        return true;
    }

private:
    static constexpr int selecting = -4, mostSelections = 8;

    Editor* m_editor;
    Setup m_other;
    bool m_selects, m_styles, m_pushed = false;
};

namespace {

/// The merge ids of changes of k and of tunings, so that a drag is one step. Nudges merge by cluster id, from 0 up.
constexpr int changeOfK = -2, tuning = -3;

/// Whether the undo stack survives this change of recipe. It does when only the blobs under a painting change, and
/// when a table is prepared afresh for another metric.
bool isSameWork(const DataRecipe& before, const DataRecipe& now) {
    if (isTable(now)) return withoutDecisions(before) == withoutDecisions(now);
    return before == now || (!strokesOf(now).empty() && strokesOf(now) == strokesOf(before));
}

const Editing& editingOf(const Moment& moment) {
    return *moment.run->settings.method().editing();
}

/// The index of the frame that an edit starts from.
int baseIndex(const Moment& moment) {
    return editingOf(moment).baseFrame(moment.run->frames, moment.index);
}

/// How many centroids, from the first on, an image's run holds in place even after an edit.
int fixedCentroids(const Run& run) {
    if (!run.subject->image()) return 0;
    const PaletteSettings palette = run.settings.image.paletteFor(planOf(run.settings), run.subject->info);
    return palette.locked.empty() ? 0 : static_cast<int>(fixedEntries(palette.locked, run.subject->info).size());
}

/// Appends `edit`, and drops the edits at or after its frame, since those frames are replaced.
std::vector<Edit> followedBy(std::vector<Edit> edits, const Edit& edit) {
    std::erase_if(edits, [&](const Edit& other) { return other.after >= edit.after; });
    edits.push_back(edit);
    return edits;
}

} // namespace

Editor::Editor(Document& document)
    : m_document(&document),
      m_lane(document.engine().worker(), Priority::Drawing, [this](const std::exception_ptr& failure) {
          m_document->engine().report(failure);
          measureDraft();
      }) {
    m_undoStack.setUndoLimit(1000);
    connect(&document, &Document::dataReplaced, &m_undoStack, &QUndoStack::clear);
    connect(&document.playback(), &Playback::runReplaced, this, [this] {
        if (m_drag && m_drag->draft.get() != m_document->run()) m_drag.reset();
        m_unimproved.reset();
    });
    connect(&document, &Document::requested, this, [this] {
        m_beforeRequest = m_restoring ? std::nullopt : std::optional(m_document->setup());
        m_unimproved.reset();
    });
    connect(&document, &Document::changing, this, [this](const QString& text) { m_requestText = text; });
    connect(&document, &Document::annotated, this, &Editor::noteAnnotation);
    connect(&document, &Document::setupChanged, this, &Editor::noteNewSettings);
    connect(&document.playback(), &Playback::runChanged, this, &Editor::noteImprovement);
}

void Editor::restore(Setup setup) {
    const QScopedValueRollback restoring(m_restoring, true);
    m_document->restore(std::move(setup));
}

void Editor::noteNewSettings() {
    const std::optional<Setup> before = std::exchange(m_beforeRequest, std::nullopt);
    if (!before) return;
    if (!m_requestText.isEmpty())
        return m_undoStack.push(new UndoStep(std::exchange(m_requestText, {}), *this, *before));
    const Setup now = m_document->setup();
    if (!isSameWork(before->recipe, now.recipe)) return;
    RunSettings settings = now.settings;
    settings.backend = before->settings.backend; // The backend changes no result.
    settings.setK(before->settings.k());
    settings.suggestedK = before->settings.suggestedK;
    if (const Run* run = m_document->run()) settings = settings.sizedFor(run->subject->info);
    const bool sameButForK = settings == before->settings && now.recipe == before->recipe &&
                             now.edits == before->edits && now.finishing == before->finishing;
    if (!sameButForK)
        m_undoStack.push(
            new UndoStep("Change Settings", *this, *before, settings.tunes(before->settings) ? tuning : -1));
    else if (now.settings.k() != before->settings.k())
        m_undoStack.push(new UndoStep("Change k", *this, *before, changeOfK));
}

void Editor::noteAnnotation(const QString& text, const Setup& before) {
    m_undoStack.push(new AnnotationStep(text, *this, before));
}

void Editor::noteImprovement() {
    if (!m_unimproved) return;
    const std::vector<Edit>& edits = m_document->run()->edits;
    if (edits.empty() || m_document->playback().lastIndex() <= edits.back().after) return;
    m_undoStack.push(new UndoStep("Improve", *this, *m_unimproved));
    m_unimproved.reset();
}

bool Editor::hasCentroids() const {
    const Moment& moment = m_document->playback().moment();
    return moment.frame() && moment.run->settings.method().editing() &&
           moment.subject()->recipe == m_document->recipe();
}

std::vector<double> Editor::centroid(int index) const {
    const Moment& moment = m_document->playback().moment();
    return moment.subject()->info.toUser(drawnCenters(*moment.frame()->shown, index, 1));
}

Edit Editor::shownCentroids() const {
    const Moment& moment = m_document->playback().moment();
    const int index = baseIndex(moment);
    const Frame& frame = *moment.frame(index - moment.index);
    // An edit of an Edit frame replaces that frame, so that consecutive edits make one.
    return {frame.is(Step::Role::Edit) ? index - 1 : index,
            moment.subject()->info.toUser(drawnCenters(*frame.shown, 0, frame.shown->count())), frame.shown->ids};
}

bool Editor::refusesToChange(int index) {
    const Moment& moment = m_document->playback().moment();
    if (index < fixedCentroids(*moment.run)) {
        Q_EMIT m_document->noted("This centroid is a locked colour, or the clear one, so it stays. A locked colour can "
                                 "be unlocked in the Palette menu.");
        return true;
    }
    if (index < moment.frame(baseIndex(moment) - moment.index)->shown->count()) return false;
    Q_EMIT m_document->noted("Improve added this centroid only for a while. Step past the next Remove to edit it.");
    return true;
}

void Editor::drag(int index, const std::vector<double>& place) {
    if (refusesToChange(index)) return;
    Edit edit = shownCentroids();
    std::ranges::copy(place, edit.centers.begin() + index * std::ssize(place));
    const Moment moment = m_document->playback().moment();
    Frame frame = editingOf(moment).dragged(*moment.frame(baseIndex(moment) - moment.index),
                                            moment.subject()->info.fromUser(edit.centers));
    if (!m_drag) {
        frame.iteration = (edit.after < 0 ? 0 : moment.run->frames[edit.after].iteration) + 1;
        const auto draft = std::make_shared<Run>(*moment.run);
        draft->edits = followedBy(draft->edits, edit);
        draft->frames.resize(edit.after + 1);
        draft->frames.push_back(frame);
        draft->growing = false;
        m_drag = Drag{m_document->setup(), edit.ids[index], draft};
        m_document->showDraft(draft);
    } else if (moment.frame(1) == nullptr) { // Otherwise a key has stepped away from the draft's frame.
        m_drag->draft->edits.back() = edit;
        m_drag->draft->frames.back() = frame;
        m_document->playback().refresh();
    }
    measureDraft();
}

void Editor::measureDraft() {
    if (!m_drag || m_lane.busy() || m_measuring == m_drag->draft->frames.back().shown) return;
    m_measuring = m_drag->draft->frames.back().shown;
    m_lane.start([this, draft = m_drag->draft, subject = m_drag->draft->subject, frame = m_drag->draft->frames.back(),
                  editing = m_drag->draft->settings.method().editing()](Job& job) {
        job.reply([this, draft, found = editing->measured(frame, subject->points(), job.pacer)] {
            draft->frames.back().sizes = found.sizes;
            draft->frames.back().objective = found.objective;
            if (draft.get() == m_document->run()) m_document->playback().refresh();
        });
    });
}

void Editor::drop(bool nudging) {
    if (!m_drag) return;
    const Drag ended = *m_drag;
    m_drag.reset();
    m_lane.cancel();
    apply("Move " + centerName(m_document->settings().method()), ended.draft->edits.back(), ended.before,
          nudging ? ended.id : -1);
}

void Editor::add(const std::vector<double>& place) {
    Edit edit = shownCentroids();
    if (std::ssize(edit.ids) == maxClusters) return;
    edit.centers.insert(edit.centers.end(), place.begin(), place.end());
    edit.ids.push_back(unusedId(edit.ids));
    apply("Add " + centerName(m_document->settings().method()), edit, m_document->setup());
}

void Editor::remove(int index) {
    if (refusesToChange(index)) return;
    Edit edit = shownCentroids();
    if (edit.ids.size() == 1)
        return Q_EMIT m_document->noted("The last " + centerName(m_document->settings().method()).toLower() +
                                        " cannot be removed.");
    const auto columns = std::ssize(edit.centers) / std::ssize(edit.ids);
    const auto first = edit.centers.begin() + index * columns;
    edit.centers.erase(first, first + columns);
    edit.ids.erase(edit.ids.begin() + index);
    apply("Remove " + centerName(m_document->settings().method()), edit, m_document->setup());
}

void Editor::apply(const QString& text, const Edit& edit, Setup before, int mergeId) {
    const Run& run = *m_document->run();
    restore({run.subject->recipe,
             run.settings,
             followedBy(run.edits, edit),
             edit.after + 1,
             false,
             {},
             {before.annotations.selection},
             before.parent});
    m_undoStack.push(new UndoStep(text, *this, std::move(before), mergeId));
}

bool Editor::canPaint() const {
    if (wantsUnitRows(m_document->settings())) return false; // The points are not drawn where they lie.
    const BlobRecipe* blobs = blobsOf(m_document->recipe());
    return blobs ? blobs->dimensions == 2 : std::holds_alternative<Painting>(m_document->recipe());
}

int Editor::pointsPerDab() const {
    const BlobRecipe* blobs = blobsOf(m_document->recipe());
    return static_cast<int>(std::max<std::size_t>(6, blobs ? blobs->points / 150 : 0));
}

void Editor::paint(const Stroke& stroke) {
    if (!canPaint()) return;
    Setup before = m_document->setup();
    const BlobRecipe* blobs = blobsOf(before.recipe);
    Painting painting{blobs ? std::optional(*blobs) : std::nullopt, strokesOf(before.recipe)};
    painting.strokes.push_back(stroke);
    Setup after{painting, m_document->settings()};
    const Moment& moment = m_document->playback().moment();
    if (moment.frame() && moment.run->settings.method().editing() && moment.subject()->info.columns == 2 &&
        (blobs || !before.edits.empty()) && std::ssize(shownCentroids().ids) == after.settings.k()) {
        // The frames so far belong to other points, so the run begins here.
        after.edits = {shownCentroids()};
        after.edits.front().after = -1;
        after.playing = false;
    }
    restore(after);
    m_undoStack.push(new UndoStep(stroke.pointsPerDab > 0 ? "Paint" : "Erase", *this, std::move(before)));
}

bool Editor::canImprove() const {
    return hasCentroids() && m_document->run()->settings.method().canImprove && m_document->run()->summary &&
           !m_document->activity() && !m_drag;
}

void Editor::improve() {
    if (!canImprove()) return;
    Setup before = m_document->setup();
    const int last = m_document->playback().lastIndex();
    restore({before.recipe,
             before.settings,
             followedBy(before.edits, {last}),
             last,
             true,
             {},
             {before.annotations.selection},
             before.parent});
    m_unimproved = std::move(before);
}

} // namespace lloyd
