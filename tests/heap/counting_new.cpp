#include "heap/counting_new.hpp"

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocated = 0;
std::atomic<std::size_t> live = 0;

void* counted(void* block) {
    ++allocated;
    live += malloc_usable_size(block);
    return block;
}

void* required(void* block) {
    return block != nullptr ? block : throw std::bad_alloc{};
}

void release(void* block) {
    live -= malloc_usable_size(block);
    std::free(block);
}

}  // namespace

std::size_t test::allocations() {
    return allocated;
}
std::size_t test::live_heap_bytes() {
    return live;
}

// The standard library's forms for arrays call these.
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    return counted(std::malloc(bytes));
}
void* operator new(std::size_t bytes) {
    return required(counted(std::malloc(bytes)));
}
void* operator new(std::size_t bytes, std::align_val_t alignment) {
    return required(counted(memalign(static_cast<std::size_t>(alignment), bytes)));
}
void operator delete(void* block) noexcept {
    release(block);
}
void operator delete(void* block, std::size_t /*bytes*/) noexcept {
    release(block);
}
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    release(block);
}
void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
    release(block);
}
