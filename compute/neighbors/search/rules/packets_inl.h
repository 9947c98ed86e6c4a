// The searches, written once for both backends. A *packet* of queries that lie close together walks the tree as one,
// with a query in each lane of a vector or of a warp. It enters a node if any lane could gain from it, and measures all
// lanes against all rows of a leaf. Where boxes rule little out, as in many columns, that becomes a tiled comparison
// of all pairs, at nearly the processor's full rate.
//
// A backend includes this file inside its own namespace, after rules/search_passes.h and rules/core_bracket.h, and
// after it has defined:
//   LLOYD_LANES                     the attributes of a function
//   lanes, Floats, Ints, Mask       the lanes that one thread holds, and a value for each of them
//   splat, loadLanes, storeLanes    conversions from a scalar, and from and to an array
//   least, most, pick, addSquare    operations on values, beside the usual operators
//   both, either, without           operations on masks
//   anyLane, countLanes             votes of the whole packet
//   Coordinates                     the queries' coordinates, with `load(tree, places)` and `[column]`
//   measureLeaf                     which calls a packet's `visit` for each `groupRows` places of a leaf

/// The rounded distance to a box is never above the rounded distance to a row in it, since each operation that makes
/// it is monotonic. So the bounds need no margin.
LLOYD_LANES Floats distanceToBox(const KdTree& tree, std::uint32_t node, const Coordinates& at) {
    const Extent* box = tree.box(node);
    Floats sum = splat(0.0F);
    for (int j = 0; j < tree.columns; ++j)
        sum = addSquare(sum, at[j], most(splat(box[j].low), least(at[j], splat(box[j].high))));
    return sum;
}

LLOYD_LANES Floats distanceToFarCorner(const KdTree& tree, std::uint32_t node, const Coordinates& at) {
    const Extent* box = tree.box(node);
    Floats sum = splat(0.0F);
    for (int j = 0; j < tree.columns; ++j)
        sum = addSquare(sum, most(at[j] - splat(box[j].low), splat(box[j].high) - at[j]), splat(0.0F));
    return sum;
}

LLOYD_LANES Floats leastOf(const Floats* distances) {
    Floats nearest = distances[0];
    for (int i = 1; i < groupRows; ++i) nearest = least(nearest, distances[i]);
    return nearest;
}

/// What a node offers a packet.
struct Prospect {
    Floats bound; ///< No row of the node is nearer.
    Mask wanted;
};

/// A lane without a query has this as the distance to beat, so that it wants no node.
constexpr float idle = -1;

/// Finds, for each lane, the least pair of a distance and a row.
class NearestPacket {
public:
    using Job = NearestJob;

    LLOYD_LANES void begin(const Job& job, const std::uint32_t* places) {
        float limits[lanes], cores[lanes];
        std::int32_t components[lanes];
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const std::uint32_t place = places[lane];
            const bool linking = place != noRow && !job.nearest;
            limits[lane] = linking ? job.forest.limitOf(place) : place != noRow ? job.within : idle;
            cores[lane] = linking ? job.forest.cores[place] : 0;
            components[lane] = linking ? static_cast<std::int32_t>(job.forest.components[place]) : -1;
        }
        m_distance = loadLanes(limits);
        m_core = loadLanes(cores);
        m_component = loadLanes(components);
        m_row = m_place = splat(noRow);
    }

    LLOYD_LANES Prospect consider(const Job& job, std::uint32_t node, const Coordinates& at) const {
        const Forest::Node summary = job.nearest ? Forest::Node{noRow, 0} : job.forest.nodes[node];
        const Floats bound = most(distanceToBox(job.tree, node, at), most(m_core, splat(summary.leastCore)));
        return {bound, without(improves(bound, job.tree.lowestRows[node]), m_component == splat(summary.component))};
    }

    LLOYD_LANES void visit(const Job& job, std::uint32_t first, const Floats* distances) {
        if (!anyLane(leastOf(distances) <= m_distance)) return;
        for (int i = 0; i < groupRows; ++i) {
            const std::uint32_t place = first + i, row = job.tree.rows[place];
            Floats distance = distances[i];
            if (!job.nearest) distance = most(distance, most(m_core, splat(job.forest.cores[place])));
            Mask better = improves(distance, row);
            if (!job.nearest) better = without(better, m_component == splat(job.forest.components[place]));
            m_distance = pick(better, distance, m_distance);
            m_row = pick(better, splat(row), m_row);
            m_place = pick(better, splat(place), m_place);
        }
    }

    /// Stores the results, and returns false as no further pass is needed.
    LLOYD_LANES bool endPass(const Job& job, const std::uint32_t* places) const {
        float distances[lanes];
        std::int32_t found[lanes];
        storeLanes(m_distance, distances);
        storeLanes(m_place, found);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const auto other = static_cast<std::uint32_t>(found[lane]);
            if (places[lane] == noRow) continue;
            if (!job.nearest)
                job.forest.settle(job.tree, places[lane], {distances[lane], other});
            else
                job.nearest[job.from.rows[places[lane]]] =
                    other == noRow ? NearestRow{} : NearestRow{distances[lane], job.tree.rows[other]};
        }
        return false;
    }

private:
    LLOYD_LANES Mask improves(Floats distance, std::uint32_t row) const {
        return either(distance < m_distance, both(distance == m_distance, splat(row) < m_row));
    }

    Floats m_distance, m_core;
    Ints m_row, m_place, m_component;
};

/// Keeps a sorted list of each lane's least distances beyond its floor, and adds up the weight within the floor. The
/// first pass has no floor, and is the only one unless the list weighs too little: see `CoreBracket`.
class CorePacket {
public:
    using Job = CoreJob;

    LLOYD_LANES void begin(const Job& job, const std::uint32_t* places) {
        m_pass = 0;
        for (std::size_t lane = 0; lane < lanes; ++lane) m_lanes[lane] = {.searching = places[lane] != noRow};
        beginPass(job);
    }

    /// A node that lies within the floor of every lane that wants it is counted here, and not entered.
    LLOYD_LANES Prospect consider(const Job& job, std::uint32_t node, const Coordinates& at) {
        const bool weightless = job.tree.weights && job.tree.totalWeights[node] == 0;
        const Floats bound = weightless ? splat(INFINITY) : distanceToBox(job.tree, node, at);
        const Mask wanted = bound < m_last;
        if (m_pass == 0) return {bound, wanted};
        const Mask within = distanceToFarCorner(job.tree, node, at) <= m_floor;
        const Mask crossing = without(wanted, within);
        if (!anyLane(crossing)) count(pick(within, splat(1U), splat(0U)), job.tree.totalWeights[node]);
        return {bound, crossing};
    }

    LLOYD_LANES void visit(const Job& job, std::uint32_t first, const Floats* distances) {
        if (!anyLane(leastOf(distances) < m_last)) return;
        Ints within = splat(0U);
        for (int i = 0; i < groupRows; ++i) {
            const std::uint32_t weight = job.tree.weights ? job.tree.weights[first + i] : 1;
            const Mask counted = distances[i] <= m_floor;
            within = within + pick(counted, splat(weight), splat(0U));
            const Floats distance = pick(counted, splat(INFINITY), distances[i]);
            if (weight == 0 || !anyLane(distance < m_last)) continue;
            if (job.tree.weights) insertWeight(distance, weight);
            insert(distance);
        }
        if (m_pass > 0) count(within, 1);
    }

    /// Stores the results that are known, and returns whether any lane needs another pass.
    LLOYD_LANES bool endPass(const Job& job, const std::uint32_t* places) {
        float distances[longestList][lanes];
        std::int32_t weights[longestList][lanes];
        for (int i = 0; i < m_length; ++i) {
            storeLanes(m_distances[i], distances[i]);
            storeLanes(job.tree.weights ? m_weights[i] : splat(1U), weights[i]);
        }
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            Lane& own = m_lanes[lane];
            if (!own.searching) continue;
            narrow(job, own, &distances[0][lane], &weights[0][lane]);
            if (!own.searching) job.rowCores[job.tree.rows[places[lane]]] = own.bracket.high;
        }
        ++m_pass;
        beginPass(job);
        return anyLane(splat(idle) < m_last);
    }

private:
    static constexpr int longestList = 32;

    struct Lane {
        bool searching = false;
        float floor = idle;
        CoreBracket bracket = {};
    };

    LLOYD_LANES void beginPass(const Job& job) {
        // The first guesses at a great weight are sure to miss, so they go without a list, which is most of the cost.
        const bool scouts = !job.tree.weights && m_pass > 0 && m_pass <= 3 && job.weight >> 2 * m_pass > longestList;
        m_length = scouts ? 1 : static_cast<int>(lesser<std::uint64_t>(job.weight, longestList));
        float floors[lanes], limits[lanes];
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            floors[lane] = m_lanes[lane].searching ? m_lanes[lane].floor : idle;
            limits[lane] = m_lanes[lane].searching ? INFINITY : idle;
            m_within[lane] = 0;
        }
        m_floor = loadLanes(floors);
        m_last = loadLanes(limits);
        for (int i = 0; i < m_length; ++i) {
            m_distances[i] = m_last;
            m_weights[i] = splat(0U);
        }
    }

    LLOYD_LANES void count(Ints amounts, std::uint64_t factor) {
        std::int32_t each[lanes];
        storeLanes(amounts, each);
        for (std::size_t lane = 0; lane < lanes; ++lane) m_within[lane] += each[lane] * factor;
    }

    LLOYD_LANES void insert(Floats distance) {
        for (int i = m_length - 1; i > 0; --i)
            m_distances[i] = least(m_distances[i], most(m_distances[i - 1], distance));
        m_distances[0] = least(m_distances[0], distance);
        m_last = m_distances[m_length - 1];
    }

    /// Moves the weights as `insert` is about to move the distances.
    LLOYD_LANES void insertWeight(Floats distance, std::uint32_t weight) {
        for (int i = m_length - 1; i >= 0; --i) {
            m_weights[i] = pick(distance < m_distances[i], splat(weight), m_weights[i]);
            if (i > 0) m_weights[i] = pick(distance < m_distances[i - 1], m_weights[i - 1], m_weights[i]);
        }
    }

    /// Narrows a lane's bracket by its list, whose entries lie `lanes` apart, and chooses its next floor.
    LLOYD_LANES void narrow(const Job& job, Lane& own, const float* distances, const std::int32_t* weights) const {
        CoreBracket& bracket = own.bracket;
        const std::uint64_t within = m_within[&own - m_lanes];
        std::uint64_t listed = 0;
        for (int i = 0; i < m_length; ++i) {
            const bool missing = within + listed < job.weight;
            listed += weights[i * lanes];
            if (missing) bracket.low = greater(bracket.low, distances[i * lanes]);
        }
        const bool overshot = within >= job.weight;
        if (within + listed >= job.weight) bracket.high = overshot ? own.floor : bracket.low;
        own.searching = bracket.low < bracket.high;
        if (!own.searching) return;

        const auto weight = static_cast<float>(job.weight);
        own.floor = bracket.nextFloor(
            {overshot ? own.floor : bracket.low, static_cast<float>(overshot ? within : within + listed)},
            greater(weight - static_cast<float>(listed) / static_cast<float>(m_length) * longestList / 2, weight / 2),
            job.tree.columns);
        // If many rows are at one distance, no list may get past them, so that distance is tried itself.
        if (!overshot && m_length > 1 && distances[m_length / 2 * lanes] == bracket.low) own.floor = bracket.low;
    }

    Floats m_floor, m_last;
    Floats m_distances[longestList];
    Ints m_weights[longestList];
    std::uint64_t m_within[lanes];
    Lane m_lanes[lanes];
    int m_length, m_pass;
};

/// A packet on its way through the tree, which goes one node at a time so that it can be paused.
template <typename Packet>
struct PacketWalk {
    std::uint32_t places[lanes]; ///< The queries, which the caller sets before `begin`. `noRow` leaves a lane idle.
    Coordinates at;
    TreeWalk walk;

    LLOYD_LANES void begin(const auto& job, Packet& packet) {
        at.load(job.queries(), places);
        packet.begin(job, places);
        walk = {};
    }

    /// Returns false once the results are stored.
    LLOYD_LANES bool step(const auto& job, Packet& packet) {
        if (walk.node >= job.tree.firstLeaf)
            measureLeaf(job, walk.node - job.tree.firstLeaf, at, packet);
        else if (descend(job, packet))
            return true;
        while (walk.skip())
            if (anyLane(packet.consider(job, walk.node, at).wanted)) return true;
        walk = {};
        return packet.endPass(job, places);
    }

private:
    /// Enters the child that more lanes find nearer. Among equals the lowest row wins, so its child goes first.
    LLOYD_LANES bool descend(const auto& job, Packet& packet) {
        const std::uint32_t node = 2 * walk.node;
        const Prospect left = packet.consider(job, node, at), right = packet.consider(job, node + 1, at);
        const bool wantsLeft = anyLane(left.wanted), wantsRight = anyLane(right.wanted);
        if (wantsLeft && wantsRight) {
            const int lead = countLanes(both(right.wanted, right.bound < left.bound)) -
                             countLanes(both(left.wanted, left.bound < right.bound));
            walk.descend(lead > 0 || (lead == 0 && job.tree.lowestRows[node + 1] < job.tree.lowestRows[node]), true);
        } else if (wantsLeft || wantsRight) {
            walk.descend(wantsRight, false);
        }
        return wantsLeft || wantsRight;
    }
};
