#include "app/portrait/suggested_names.h"

#include "app/portrait/traits.h"
#include "app/tables/prepare/cell_values.h"
#include "app/tables/prepare/name_hints.h"
#include "app/tables/table_words.h"
#include "compute/core/parallel.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <map>
#include <numeric>

namespace lloyd {
namespace {

using enum Contrast::Lean;

constexpr double leastStrength = 0.3;
constexpr qsizetype longestWords = 28;

QString shortened(const QString& text) {
    if (text.size() <= longestWords) return text;
    const qsizetype space = text.lastIndexOf(' ', longestWords);
    const qsizetype end =
        space > longestWords / 2 ? space : longestWords - (text[longestWords].isLowSurrogate() ? 1 : 0);
    return text.left(end) + "…";
}

/// A column's name as it reads in a phrase: "flipper_length_mm" and "Flipper Length (mm)" give "flipper length".
QString nounOf(const QString& title) {
    static const QRegularExpression between(R"(_+|(?<=\p{L})\.(?=\p{L})|(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll}))");
    static const QRegularExpression unit(R"(\s*[(\[].*[)\]]$| (mm|cm|km|m|g|kg|mg|ms|s|sec|usd|eur|gbp|pct)$)");
    static const QRegularExpression capitalized(R"(^\p{Lu}\p{Ll}{2,}$)");
    QStringList words = QString(title).replace(between, " ").simplified().remove(unit).split(' ', Qt::SkipEmptyParts);
    for (QString& word : words)
        if (capitalized.match(word).hasMatch()) word = word.toLower();
    return shortened(words.isEmpty() ? title : words.join(' '));
}

/// Whether the column counts things, as "orders" and "days since visit" do.
bool countsThings(const QString& noun, const ColumnProfile& profile) {
    static const QRegularExpression plural(
        R"(^[a-z]{2,}[^siua]s( (since|per|in|on|to|last) .*)?$|^\w+ [a-z]{2,}[^siua]s$)");
    static const QRegularExpression amount(R"(\b(sales|earnings|savings|costs|expenses|fees|revenues|taxes|wages)\b)");
    const ColumnSummary& all = profile.whole();
    return all.min >= 0 && all.sum == std::floor(all.sum) && plural.match(noun).hasMatch() &&
           !amount.match(noun).hasMatch();
}

QString phraseOfLevel(const Trait& trait, const QString& noun, bool unnamed) {
    const std::vector<std::string>& levels = trait.column->about.levels;
    const std::string& level = levels[trait.contrast.level];
    const auto truthOf = [](const std::string& text) { return text == "1" ? 1 : text == "0" ? 0 : booleanIn(text); };
    const bool has = trait.contrast.lean == With;
    if (levels.size() == 2 && truthOf(levels[0]) + truthOf(levels[1]) == 1 && !unnamed)
        return (truthOf(level) == 1) == has ? noun : "not " + noun;
    const QString value = shortened(oneLine(level));
    const bool speaks = unnamed && value.size() > 2 && value.front().isLetter();
    return speaks ? (has ? value : "not " + value) : noun + (has ? " " : " not ") + value;
}

/// Makes the parts of names, with what is known of each column.
class Phrasing {
public:
    Phrasing(const Table& table, const Portrait& portrait) : m_portrait(&portrait) {
        // A few numbered columns can be told apart by a reader, but pixels, spectra and embeddings cannot.
        constexpr int mostSharing = 8;
        std::map<std::string, int> stems;
        for (const PortraitColumn& column : portrait.columns) ++stems[stemOf(table.columns[column.about.column].name)];
        for (const PortraitColumn& column : portrait.columns) {
            const std::string& name = table.columns[column.about.column].name;
            const bool telling = (column.isCategory() || stems[stemOf(name)] <= mostSharing) && !column.isPlace() &&
                                 hintOf(name) != NameHint::Cluster;
            const QString noun = nounOf(column.title);
            m_words.push_back({noun, telling, name.empty() || (name.size() > 1 && isPlaceholder(name)),
                               telling && countsThings(noun, column.profile),
                               column.about.kind == ValueKind::Date || hintOf(name) == NameHint::Year});
            if (column.form == Coding::Form::Latitude) m_latitude = &column;
            if (column.form == Coding::Form::Longitude) m_longitude = &column;
        }
    }

    /// Names for a group, from the shortest to the most exact. There are none if no column tells it.
    QStringList namesOf(std::size_t group) const {
        std::vector<Trait> traits = traitsOf(*m_portrait, group);
        std::erase_if(traits, [&](const Trait& trait) { return weightOf(trait, group) < leastStrength; });
        std::ranges::stable_sort(traits, std::greater(), [&](const Trait& trait) { return weightOf(trait, group); });
        QStringList phrases, names;
        for (std::size_t index = 0; index < std::min<std::size_t>(traits.size(), 3); ++index)
            phrases << phraseOf(traits[index]);
        if (m_latitude && m_longitude && m_latitude->profile.groups[group].count > 0) {
            const bool striking = !traits.empty() && weightOf(traits.front(), group) > 2 * leastStrength;
            for (int decimals = decimalsFor(group); decimals <= 5; ++decimals)
                names << (striking ? phrases.front() + ", " : "") + placeOf(group, decimals);
            return names;
        }
        if (traits.empty()) return {};
        QStringList sharper = phrases.mid(0, 2);
        for (qsizetype index = 0; index < sharper.size(); ++index)
            if (const QString phrase = superlativeOf(traits[index], group); !phrase.isEmpty()) sharper[index] = phrase;
        names << phrases.mid(0, 2).join(", ") << sharper.join(", ") << phrases.join(", ");
        // Where clusters are many, several lean the same way, and only their values tell them apart.
        for (qsizetype index = 0; index < phrases.size(); ++index) {
            const PortraitColumn& column = *traits[index].column;
            if (!column.isCategory())
                phrases[index] =
                    wordsOf(traits[index]).noun + " around " + column.textOf(column.profile.groups[group].median);
            names << phrases.mid(0, std::max<qsizetype>(index + 1, 2)).join(", ");
        }
        return names;
    }

private:
    struct Words {
        QString noun;
        bool telling, unnamed, counts, times;
    };

    const Words& wordsOf(const Trait& trait) const { return m_words[trait.column - m_portrait->columns.data()]; }

    /// Ranks a trait for use in a name, which must be true of most rows and is clearest if it leans one way.
    double weightOf(const Trait& trait, std::size_t group) const {
        const auto& [strength, lean, level] = trait.contrast;
        const PortraitColumn& column = *trait.column;
        if (!wordsOf(trait).telling || 2 * column.profile.groups[group].count < m_portrait->sizes[group]) return 0;
        if (!column.isCategory()) return strength * (lean == High || lean == Low ? 1 : 0.75);
        if (column.pooled && level + 1 == column.profile.bins) return 0;
        const double share = column.profile.shares(group)[level];
        return lean == With ? (share > 0.6 ? strength : 0) : (share < 0.1 ? 0.6 * strength : 0);
    }

    QString phraseOf(const Trait& trait) const {
        const Words& words = wordsOf(trait);
        if (trait.column->isCategory()) return phraseOfLevel(trait, words.noun, words.unnamed);
        // These are in the order of `Contrast::Lean`.
        if (words.noun == "age")
            return std::array{"older", "younger", "medium age", "young or old"}[static_cast<int>(trait.contrast.lean)];
        static constexpr std::array amounts{"high ", "low ", "medium ", "extreme "};
        static constexpr std::array counts{"many ", "few ", "some ", "few or many "};
        static constexpr std::array times{"late ", "early ", "middle ", "early or late "};
        return (words.times    ? times
                : words.counts ? counts
                               : amounts)[static_cast<int>(trait.contrast.lean)] +
               words.noun;
    }

    /// "highest spend", if no other group comes near; or else an empty string.
    QString superlativeOf(const Trait& trait, std::size_t group) const {
        const Contrast::Lean lean = trait.contrast.lean;
        if (lean != High && lean != Low) return {};
        const std::vector<ColumnSummary>& groups = trait.column->profile.groups;
        for (std::size_t other = 0; other < m_portrait->groups(); ++other) {
            const double lead = (groups[group].median - groups[other].median) * (lean == High ? 1 : -1);
            if (other != group && lead <= std::min(groups[group].deviation, groups[other].deviation)) return {};
        }
        const Words& words = wordsOf(trait);
        if (words.noun == "age") return lean == High ? "oldest" : "youngest";
        static constexpr std::array amounts{"highest ", "lowest "}, counts{"most ", "fewest "},
            times{"latest ", "earliest "};
        return (words.times ? times : words.counts ? counts : amounts)[static_cast<int>(lean)] + words.noun;
    }

    /// As many decimals of a degree as the cluster's own extent makes meaningful.
    int decimalsFor(std::size_t group) const {
        const double extent = std::max(m_latitude->profile.groups[group].deviation, 1e-4);
        return static_cast<int>(std::clamp(std::ceil(-std::log10(extent)), 0.0, 3.0));
    }

    QString placeOf(std::size_t group, int decimals) const {
        const double north = m_latitude->profile.groups[group].median;
        const double east = std::remainder(m_longitude->profile.groups[group].median, 360);
        return "near " + QString::number(std::abs(north), 'f', decimals) + (north < 0 ? "° S, " : "° N, ") +
               QString::number(std::abs(east), 'f', decimals) + (east < 0 ? "° W" : "° E");
    }

    const Portrait* m_portrait;
    std::vector<Words> m_words;
    const PortraitColumn *m_latitude = nullptr, *m_longitude = nullptr;
};

/// Two names are the same to a reader if they have the same parts, in any order.
QString gistOf(const QString& name) {
    QStringList parts = name.split(", ");
    parts.sort();
    return parts.join(", ");
}

QString nameBySize(int rank) {
    if (rank == 1) return "largest group";
    const int last = rank / 10 % 10 == 1 || rank % 10 > 3 ? 0 : rank % 10;
    return QString::number(rank) + std::array{"th", "st", "nd", "rd"}[last] + " largest group";
}

} // namespace

QStringList suggestNames(const Table& table, const Portrait& portrait, int clusters, Pacer& pacer) {
    const Phrasing phrasing(table, portrait);
    std::vector<QStringList> choices(clusters);
    parallelFor(clusters, 4, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t cluster = begin; cluster < end; ++cluster) choices[cluster] = phrasing.namesOf(cluster);
    });
    std::vector<int> bySize(clusters);
    std::iota(bySize.begin(), bySize.end(), 0);
    std::ranges::stable_sort(bySize, std::greater(), [&](int cluster) { return portrait.sizes[cluster]; });
    std::erase_if(bySize, [&](int cluster) { return portrait.sizes[cluster] == 0; });
    for (int rank = 1; const int cluster : bySize) {
        if (choices[cluster].isEmpty())
            choices[cluster] << (portrait.sizes[cluster] == portrait.sizes.back() ? "all rows" : nameBySize(rank));
        ++rank;
    }
    // Clusters that would share a name all go on to their next one.
    QHash<QString, int> uses;
    for (bool changed = true; std::exchange(changed, false); pacer.poll()) {
        uses.clear();
        for (const int cluster : bySize) ++uses[gistOf(choices[cluster].front())];
        for (const int cluster : bySize)
            if (QStringList& own = choices[cluster]; uses[gistOf(own.front())] > 1 && own.size() > 1) {
                own.pop_front();
                changed = true;
            }
    }
    QStringList names(clusters);
    for (const int cluster : bySize) {
        const QString& name = choices[cluster].front();
        names[cluster] = uses[gistOf(name)] > 1 ? name + " (" + QString::number(cluster) + ')' : name;
    }
    return names;
}

} // namespace lloyd
