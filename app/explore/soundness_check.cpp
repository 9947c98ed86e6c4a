#include "app/explore/soundness_check.h"

#include "app/document/document.h"

namespace lloyd {

SoundnessCheck::SoundnessCheck(Document& document)
    : LaneTask(document.engine(), Priority::Survey), m_document(&document) {
    connect(&document.playback(), &Playback::frameChanged, this, &SoundnessCheck::refresh);
    connect(&document, &Document::activityChanged, this, &SoundnessCheck::refresh);
    document.watch(*this);
}

void SoundnessCheck::setWanted(bool wanted) {
    m_wanted = wanted;
    if (!m_soundness && !(wanted && busy())) m_started = {};
    refresh();
}

std::shared_ptr<const Soundness> SoundnessCheck::of(const std::shared_ptr<const Clusters>& clusters) const {
    return clusters && m_started.lock() == clusters ? m_soundness : nullptr;
}

void SoundnessCheck::refresh() {
    const Run* run = m_document->run();
    if (!m_wanted || !run || !run->summary || !run->subject->tableFile() || run->frames.empty()) {
        if (busy()) m_started = {};
        return cancel();
    }
    const std::shared_ptr<const Clusters> clusters = run->frames.back().shown;
    if (m_started.lock() == clusters) return;
    m_started = clusters;
    m_soundness = nullptr;
    const Settings settings = run->summary->resolved(run->settings);
    startJob("Testing the clusters", [this, subject = run->subject, clusters, settings](Job& job) {
        const Partition partition = clusters->partition(subject->points(), job.pacer);
        job.reply([this, made = std::make_shared<const Soundness>(
                             soundnessOf(*subject, partition, settings, job.pacer))] { m_soundness = made; });
    });
}

} // namespace lloyd
