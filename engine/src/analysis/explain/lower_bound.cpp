// A state is a material without its texture. Draws of two states are never the same draw, so the bound is a sum over
// states. A state needs enough draws for its quads, enough slots for the draws that each of its materials must appear
// in, and as many draws as any one chain of overlapping quads forces.
#include "analysis/explain/lower_bound.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>
#include <tuple>
#include <utility>

namespace batchwork::analysis {
namespace {

/// Quads and pairs that one bound may visit.
constexpr std::size_t bound_visits = 1 << 24;

std::size_t divided_up(std::size_t amount, std::size_t share) {
    return (amount + share - 1) / share;
}

class Proof {
public:
    /// Nothing is sorted across a callback, so after one, materials and states are numbered as new ones.
    Proof(const MaterialKeys& materials, std::span<const std::uint32_t> numbers, const DrawPlan& plan,
          std::span<const std::uint32_t> drawn)
        : material_of_(numbers.size(), no_index), slots_{plan.rules.free_slots()} {
        // One more than the latest number of each of the planner's.
        std::vector<std::uint32_t> material_ends(materials.keys().size());
        std::vector<std::uint32_t> state_ends(materials.states());
        std::size_t first_material = 0;
        std::size_t first_state = 0;
        for (const Batch& batch : plan.batches) {
            if (batch.reason == Reason::callback) {
                first_material = needs_.size();
                first_state = states_.size();
            }
            for (const std::uint32_t quad : drawn.subspan(batch.first, batch.count)) {
                std::uint32_t& material_end = material_ends[numbers[quad]];
                if (material_end <= first_material) {
                    std::uint32_t& state_end = state_ends[materials.state_of(numbers[quad])];
                    if (state_end <= first_state) {
                        states_.emplace_back();
                        state_end = states_.size();
                    }
                    needs_.push_back({state_end - 1, materials.keys()[numbers[quad]].texture != no_index});
                    material_end = needs_.size();
                }
                Need& need = needs_[material_of_[quad] = material_end - 1];
                need.first = std::min(need.first, quad);
                need.last = std::max(need.last, quad);
                need.quads += 1;
                // A buffer of its own has no capacity.
                need.streamed += batch.retained == no_index ? 1 : 0;
                states_[need.state].streamed += batch.retained == no_index ? 1 : 0;
            }
        }
        for (Need& need : needs_) {
            need.draws = std::max<std::size_t>(1, divided_up(need.streamed, plan.rules.capacity));
        }
        for (State& state : states_) {
            state.draws = std::max<std::size_t>(1, divided_up(state.streamed, plan.rules.capacity));
        }
    }

    std::size_t total() const {
        std::vector<std::size_t> slots(states_.size());
        for (std::size_t state = 0; state < states_.size(); ++state) {
            slots[state] = states_[state].more_slots;
        }
        for (const Need& need : needs_) {
            if (need.takes_slot) {
                slots[need.state] += need.draws;
            }
        }
        std::size_t draws = 0;
        for (std::size_t state = 0; state < states_.size(); ++state) {
            draws += std::max(states_[state].draws, divided_up(slots[state], slots_));
        }
        return draws;
    }

    void follow(const Overlaps& overlaps) {
        overlaps_ = &overlaps;
        levels_.resize(overlaps.quads());
        for (std::uint32_t state = 0; state < states_.size() && afford(0, overlaps.quads()); ++state) {
            states_[state].draws = std::max(states_[state].draws, draws_along_chains(state));
        }
        std::vector<std::uint32_t> by_use(needs_.size());
        std::iota(by_use.begin(), by_use.end(), 0);
        std::ranges::sort(by_use, std::greater{}, [&](std::uint32_t m) { return std::pair{needs_[m].quads, m}; });
        for (const std::uint32_t material : by_use) {
            Need& need = needs_[material];
            if (need.takes_slot && need.quads > 1 && (slots_ == 1 || states_.size() > 1) &&
                afford(need.first, need.last)) {
                need.draws = std::max(need.draws, runs_along_chains(material));
            }
        }
        if (slots_ == 1) {
            pair_off_rivals();
        }
    }

private:
    struct Need {
        std::uint32_t state = 0;
        bool takes_slot = false;
        std::uint32_t quads = 0;
        std::uint32_t streamed = 0;
        std::uint32_t first = no_index;
        std::uint32_t last = 0;
        std::size_t draws = 0;  ///< It appears in at least so many.
    };

    struct State {
        std::size_t streamed = 0;
        std::size_t draws = 0;
        std::size_t more_slots = 0;  ///< That pairs of its materials need, beyond what each does alone.
    };

    bool afford(std::size_t first, std::size_t last) {
        const std::size_t visits = (last - first + 1) * (1 + overlaps_->pairs() / overlaps_->quads());
        visits_ += visits;
        return visits_ == visits || visits_ <= bound_visits;
    }

    /// Along one chain it is best to fill each draw before beginning the next. Each quad extends the chain under it
    /// that has got furthest that way.
    std::size_t draws_along_chains(std::uint32_t state) const {
        struct Progress {
            std::uint32_t draws = 0;
            std::uint32_t slots = 0;  ///< Taken in the last draw; `no_index` once another state has ended it.
            std::uint64_t held = 0;   ///< A bit for each material in it. Two that share a bit only weaken the bound.
        };
        std::vector<Progress> progress(material_of_.size());
        std::uint32_t most = 0;
        for (std::uint32_t quad = 0; quad < material_of_.size(); ++quad) {
            const std::uint32_t material = material_of_[quad];
            if (material == no_index) {
                continue;
            }
            const Need& need = needs_[material];
            const std::uint64_t bit = need.takes_slot ? std::uint64_t{1} << material % 64 : 0;
            const auto after = [&](Progress chain) -> Progress {
                if (need.state != state) {
                    return {chain.draws, no_index};
                }
                const std::uint32_t slots = std::popcount(chain.held | bit);
                return chain.draws == 0 || chain.slots == no_index || slots > slots_
                           ? Progress{chain.draws + 1, need.takes_slot ? 1U : 0U, bit}
                           : Progress{chain.draws, slots, chain.held | bit};
            };
            Progress best = after({});
            for (const std::uint32_t under : overlaps_->under(quad)) {
                const Progress next = after(progress[under]);
                best = std::tie(next.draws, next.slots) > std::tie(best.draws, best.slots) ? next : best;
            }
            progress[quad] = best;
            most = std::max(most, best.draws);
        }
        return most;
    }

    /// Gives each drawn quad from `first` to `last` the level `raise(material, highest level under it)`, and returns
    /// the highest.
    std::uint32_t climb(std::uint32_t first, std::uint32_t last, const auto& raise) {
        std::uint32_t most = 0;
        for (std::uint32_t quad = first; quad <= last; ++quad) {
            std::uint32_t level = 0;
            for (const std::uint32_t under : overlaps_->under(quad)) {
                level = std::max(level, under >= first ? levels_[under] : 0);
            }
            levels_[quad] = material_of_[quad] == no_index ? 0 : raise(material_of_[quad], level);
            most = std::max(most, levels_[quad]);
        }
        return most;
    }

    /// How often, at most, one chain comes back to the material from quads that cannot share a draw with it.
    /// A level is odd within a run of the material and even between two.
    std::size_t runs_along_chains(std::uint32_t material) {
        const Need& need = needs_[material];
        const std::uint32_t most = climb(need.first, need.last, [&](std::uint32_t other, std::uint32_t level) {
            const bool parts = needs_[other].state != need.state || (slots_ == 1 && needs_[other].takes_slot);
            return other == material ? level | 1 : level + (parts ? level & 1 : 0);
        });
        return (most + 1) / 2;
    }

    /// The turns that two materials must take when `leader` goes first. Its turns are the odd levels.
    std::size_t turns(std::uint32_t leader, std::uint32_t rival) {
        return climb(
            std::min(needs_[leader].first, needs_[rival].first), std::max(needs_[leader].last, needs_[rival].last),
            [&](std::uint32_t material, std::uint32_t level) {
                return material == leader ? level | 1 : material == rival ? std::max(2U, level + (level & 1)) : level;
            });
    }

    /// With A on B here and B on A there, no chain shows that one of the two must be drawn twice. A material counts
    /// in one such pair only.
    void pair_off_rivals() {
        std::vector<std::pair<std::uint32_t, std::uint32_t>> stacked;
        for (std::uint32_t quad = 0; quad < material_of_.size() && stacked.size() < bound_visits / 256; ++quad) {
            for (const std::uint32_t under : overlaps_->under(quad)) {
                const std::uint32_t top = material_of_[quad];
                const std::uint32_t bottom = material_of_[under];
                if (top != bottom && top != no_index && bottom != no_index) {
                    stacked.emplace_back(top, bottom);
                }
            }
        }
        std::ranges::sort(stacked);
        stacked.erase(std::ranges::unique(stacked).begin(), stacked.end());
        std::vector<bool> paired(needs_.size());
        for (const auto& [a, b] : stacked) {
            const Need& one = needs_[a];
            const Need& other = needs_[b];
            if (a > b || paired[a] || paired[b] || !one.takes_slot || !other.takes_slot || one.state != other.state ||
                !std::ranges::binary_search(stacked, std::pair{b, a})) {
                continue;
            }
            if (!afford(2 * std::min(one.first, other.first), 2 * std::max(one.last, other.last))) {
                return;
            }
            if (const std::size_t least = std::min(turns(a, b), turns(b, a)); least > one.draws + other.draws) {
                states_[one.state].more_slots += least - one.draws - other.draws;
                paired[a] = paired[b] = true;
            }
        }
    }

    std::vector<std::uint32_t> material_of_;  ///< By quad; `no_index` for one that is not drawn.
    std::vector<Need> needs_;                 ///< By material.
    std::vector<State> states_;
    std::uint32_t slots_;
    const Overlaps* overlaps_ = nullptr;
    std::vector<std::uint32_t> levels_;
    std::size_t visits_ = 0;
};

}  // namespace

BoundFinder::BoundFinder(const Pass& frame) : frame_{frame} {
    pixel_boxes(frame, boxes_);
}

std::size_t BoundFinder::bound(const DrawPlan& plan, const TextureMap& textures) {
    if (plan.counts.draw_calls <= 1) {
        return plan.counts.draw_calls;
    }
    const std::vector<std::uint32_t> numbers = number_materials(frame_, textures, plan.rules, materials_);
    Proof proof{materials_, numbers, plan, quad_numbers(frame_, plan.spans)};
    if (materials_.keys().size() > 1 && proof.total() < plan.counts.draw_calls) {
        proof.follow(overlaps_ ? *overlaps_ : overlaps_.emplace(frame_, boxes_));
    }
    return proof.total();
}

}  // namespace batchwork::analysis
