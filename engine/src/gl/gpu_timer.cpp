#include "gl/gpu_timer.hpp"

namespace batchwork {

GpuTimer::Measurement::Measurement(GpuTimer& timer) {
    timer.collect_result();
    GLint hosts_query = 0;
    timer.gl_.GetQueryiv(GL_TIME_ELAPSED, GL_CURRENT_QUERY, &hosts_query);
    if (!timer.is_awaited_ && hosts_query == 0) {
        timer.gl_.BeginQuery(GL_TIME_ELAPSED, timer.query_);
        timer.is_awaited_ = true;
        running_on_ = &timer.gl_;
    }
}

GpuTimer::Measurement::~Measurement() {
    if (running_on_ != nullptr) {
        running_on_->EndQuery(GL_TIME_ELAPSED);
    }
}

void GpuTimer::collect_result() {
    GLint available = GL_FALSE;
    if (is_awaited_) {
        gl_.GetQueryObjectiv(query_, GL_QUERY_RESULT_AVAILABLE, &available);
    }
    if (available != GL_FALSE) {
        GLuint64 nanoseconds = 0;
        gl_.GetQueryObjectui64v(query_, GL_QUERY_RESULT, &nanoseconds);
        ms_ = static_cast<double>(nanoseconds) / 1e6;
        is_awaited_ = false;
    }
}

}  // namespace batchwork
