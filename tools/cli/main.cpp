#include "cli/commands.hpp"

int main(int argc, char** argv) {
    support::Command program{"batchwork", "Draws sprite scenes, and says where their draw calls go."};
    cli::add_render(program);
    cli::add_compare(program);
    cli::add_pack(program);
    return program.run(argc, argv);
}
