#pragma once

#include <utility>

namespace batchwork {

/// The library's one way into the private parts of its public classes, each of which names it as a friend.
struct Access {
    /// What implements a public object: the `ImageStore` of `Images`, the `SceneGraph` of a `Scene`, and so on.
    /// Gives the smart pointer that the object holds.
    template <class Public>
    static auto& impl(Public& object) {
        return object.impl_;
    }

    /// The main pass of a `Recording`, as the switches that were given to its `under` draw it.
    template <class Public>
    static auto& pass(const Public& recording) {
        return *recording.pass_;
    }

    /// Calls a private constructor.
    template <class Public, class... Arguments>
    static Public make(Arguments&&... arguments) {
        return Public{std::forward<Arguments>(arguments)...};
    }
};

}  // namespace batchwork
