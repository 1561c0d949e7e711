#pragma once

#include <stdexcept>

#include "batchwork/api.hpp"

namespace batchwork {

/// Bad input or misuse. The message names the file, the place and the cause; the object that threw is unchanged.
class BATCHWORK_API Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// There is no usable OpenGL.
class BATCHWORK_API DeviceError : public Error {
public:
    using Error::Error;
};

}  // namespace batchwork
