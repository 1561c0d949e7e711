#include "gl/gpu_timer.hpp"

namespace batchwork {

void GpuTimer::begin() {
    if (state_ == State::awaited) {
        GLint available = GL_FALSE;
        gl_.GetQueryObjectiv(end_, GL_QUERY_RESULT_AVAILABLE, &available);
        if (available == GL_FALSE) {
            return;
        }
        GLuint64 start = 0;
        GLuint64 end = 0;
        gl_.GetQueryObjectui64v(start_, GL_QUERY_RESULT, &start);
        gl_.GetQueryObjectui64v(end_, GL_QUERY_RESULT, &end);
        ms_ = static_cast<double>(end - start) / 1e6;
    }
    gl_.QueryCounter(start_, GL_TIMESTAMP);
    state_ = State::running;
}

void GpuTimer::end() {
    if (state_ == State::running) {
        gl_.QueryCounter(end_, GL_TIMESTAMP);
        state_ = State::awaited;
    }
}

}  // namespace batchwork
