// SPDX-License-Identifier: MIT
/// \file
/// The linnet command: lists the subcommands and turns failures into exit statuses.
#include <CLI/CLI.hpp>

#include <linnet/version.hpp>

#include <iostream>

int main(int argc, char** argv) try {
    CLI::App app{"Says which organism each amplicon read came from.", "linnet"};
    app.set_version_flag("--version", "linnet " + std::string(linnet::version));
    app.require_subcommand(1);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& wrong_call) {
        return app.exit(wrong_call) == 0 ? 0 : 2;
    }
    return 0;
} catch (const std::exception& failure) {
    std::cerr << "linnet: " << failure.what() << '\n';
    return 1;
}
