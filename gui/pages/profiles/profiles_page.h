#pragma once

#include "gui/pages/page.h"

class QHBoxLayout;
class QLabel;
class QTableView;

namespace lloyd {

class EntryModel;
class FigureTabs;
class Profiler;
class SoundnessCheck;
class TraitList;

/// Says what each cluster of a table is, and what the selection is: their names, their stability, the columns that set
/// them apart, and their figures. Nothing is computed for the page while it is hidden.
class ProfilesPage : public Page {
    Q_OBJECT
public:
    explicit ProfilesPage(PageContext& context);

    bool appliesTo(const Run* run) const override { return run && run->subject->tableFile(); }
    void addActions(Commands& commands) override;
    QWidget& figure() override { return *m_figure; }

private:
    QWidget* makeEntryPane();
    void refresh();
    void showVerdict();
    void showChosen();
    void useSuggestedNames();
    void setWanted(bool wanted);
    void showEvent(QShowEvent*) override { setWanted(true); }
    void hideEvent(QHideEvent*) override { setWanted(false); }

    Profiler* m_profiler;
    SoundnessCheck* m_check;
    EntryModel* m_entries;
    QTableView* m_entryView;
    TraitList* m_traits;
    FigureTabs* m_figures;
    QWidget* m_figure;
    QHBoxLayout* m_buttons;
    QLabel *m_verdict, *m_sampling, *m_heading, *m_picture;
    std::shared_ptr<const ClusterSummary> m_summary; ///< The one that the cross-table shows.
    bool m_refreshing = false; ///< Whether the page, and not the user, is moving the list's cursor.
    int m_chosen = 0;          ///< The group of the clusters' portrait that is shown, or -1 for the selection.
    bool m_namingDue = false;  ///< Whether the suggested names are to be taken as soon as they are known.
};

} // namespace lloyd
