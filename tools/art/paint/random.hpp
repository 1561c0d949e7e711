#pragma once

#include <cstdint>
#include <iterator>

#include <glm/vec2.hpp>

namespace art {

/// A seeded generator (SplitMix64) that gives the same numbers with every standard library.
/// Draw at most once in an argument list: C++ leaves the order of arguments open.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    float between(float low, float high) { return low + (high - low) * static_cast<float>(next() >> 40U) * 0x1p-24f; }
    glm::vec2 within(glm::vec2 low, glm::vec2 high) { return {between(low.x, high.x), between(low.y, high.y)}; }
    glm::vec2 around(glm::vec2 centre, glm::vec2 reach) { return within(centre - reach, centre + reach); }
    int below(int limit) { return static_cast<int>(next() % limit); }

    template <typename List>
    const auto& pick(const List& list) {
        return list[next() % std::size(list)];
    }

private:
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t state_;
};

}  // namespace art
