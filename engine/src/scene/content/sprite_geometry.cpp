#include "scene/content/sprite_geometry.hpp"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/content/sprite_geometry.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>

#include "frame/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {
namespace {

void compute_directions(const float* rotations, glm::vec2* directions, std::size_t count) {
    const Floats d;
    const FloatLanes full_turn = hn::Set(d, 2 * std::numbers::pi_v<float>);
    const FloatLanes largest_angle = hn::Set(d, 30000);  // That Sin and Cos take.
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        FloatLanes angle = hn::LoadU(d, rotations + i);
        FloatLanes cos = hn::Set(d, 1);
        FloatLanes sin = hn::Zero(d);
        if (const auto unrotated = angle == sin; !hn::AllTrue(d, unrotated)) {
            const FloatLanes wrapped = hn::NegMulAdd(hn::Round(angle / full_turn), full_turn, angle);
            angle = hn::IfThenElse(hn::Abs(angle) < largest_angle, angle, wrapped);
            // An angle so large that its last digit is many turns wraps badly, and any direction is as good as another.
            angle = hn::IfThenElse(hn::Abs(angle) < largest_angle, angle, angle * hn::Zero(d));
            cos = hn::IfThenElse(unrotated, cos, hn::Cos(d, angle));
            sin = hn::IfThenElse(unrotated, sin, hn::Sin(d, angle));
        }
        hn::StoreInterleaved2(cos, sin, d, &directions[i].x);
    }
}

}  // namespace
}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace batchwork {

HWY_EXPORT(compute_directions);

void compute_directions(const float* rotations, glm::vec2* directions, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(compute_directions)(rotations, directions, count);
}

}  // namespace batchwork
#endif
