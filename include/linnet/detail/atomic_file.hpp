// SPDX-License-Identifier: MIT
/// \file
/// A file that appears whole or not at all.
#pragma once

#include <linnet/detail/file_descriptor.hpp>
#include <linnet/error.hpp>

#include <fcntl.h>
#include <sys/stat.h>

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace linnet {

/// The reader at the other end of a pipe has gone. Thrown only where the program ignores SIGPIPE.
class closed_pipe : public error {
public:
    using error::error;
};

namespace detail {

/// Writes beside `path`, unbuffered, and renames on `commit`; until then an earlier file stays as it
/// was. On Linux the new file has no name while it is written, so even a killed process leaves nothing;
/// elsewhere it is `.linnet-<pid>-<n>.part`, which a signal handler may remove.
/// Links are followed and permissions kept. "-" (standard output), devices and pipes are written directly.
class atomic_file {
public:
    explicit atomic_file(const std::filesystem::path& path) : name_(path.string()) {
        if (name_.empty()) throw error("the output path is empty; give a file name");
        struct stat existing {};
        const bool exists = name_ != "-" && ::stat(path.c_str(), &existing) == 0;
        if (name_ == "-" || name_ == "/dev/stdout") {
            name_ = "standard output";
            file_ = file_descriptor(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3));
        } else if ((exists && S_ISDIR(existing.st_mode)) || !path.has_filename()) {
            throw error(name_, "this is a folder; give a file name");
        } else if (exists && (!S_ISREG(existing.st_mode) || names_a_descriptor())) {
            file_ = file_descriptor(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
        } else if (exists ? ::access(path.c_str(), W_OK) == 0 : errno == ENOENT) {
            target_ = past_links(path);
            replaces_ = exists;
            open_beside_target();
            if (file_ && exists) ::fchmod(file_.get(), existing.st_mode & 0777);
        }
        if (!file_ && errno == ENOENT) throw error(name_, "its folder does not exist; create that first");
        if (!file_) fail();
    }
    atomic_file(atomic_file&& other) noexcept
        : name_(std::move(other.name_)),
          target_(std::move(other.target_)),
          temporary_(std::exchange(other.temporary_, {})),
          file_(std::move(other.file_)),
          replaces_(other.replaces_) {}
    ~atomic_file() {
        if (!temporary_.empty()) ::unlink(temporary_.c_str());
    }

    /// For messages.
    const std::string& name() const { return name_; }

    void write(std::string_view bytes) {
        while (!bytes.empty()) {
            const auto written = ::write(file_.get(), bytes.data(), bytes.size());
            if (written < 0 && errno != EINTR) fail();
            if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
        }
    }
    void write(const void* bytes, std::size_t size) { write({static_cast<const char*>(bytes), size}); }

    void commit() {
        // Without this, a power cut could lose both the old content and the new.
        if (replaces_ && ::fsync(file_.get()) != 0 && errno != EINVAL) fail();
        if (!target_.empty() && temporary_.empty()) {
            const std::string open_file = "/proc/self/fd/" + std::to_string(file_.get());
            const auto link = [&](const char* name) {
                return ::linkat(AT_FDCWD, open_file.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
            };
            if (!claim_temporary_name(link)) fail();
        }
        if (!file_.close()) fail();
        if (!target_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
        temporary_.clear();
    }

private:
    bool names_a_descriptor() const {
        return name_ == "/dev/stderr" || name_.starts_with("/dev/fd/") || name_.starts_with("/proc/self/fd/");
    }

    static std::filesystem::path past_links(std::filesystem::path path) {
        std::error_code no_link;
        for (int hops = 0; hops < 40; ++hops) {
            const auto next = std::filesystem::read_symlink(path, no_link);
            if (no_link) break;
            path = path.parent_path() / next;
        }
        return std::filesystem::absolute(path);
    }

    void open_beside_target() {
#ifdef O_TMPFILE
        if (::access("/proc/self/fd", X_OK) == 0)
            file_ = file_descriptor(
                ::open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
        if (file_) return;
#endif
        claim_temporary_name([&](const char* name) {
            file_ = file_descriptor(::open(name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
            return static_cast<bool>(file_);
        });
    }

    template <class Create>
    bool claim_temporary_name(const Create& create) {
        const std::string stem = target_.parent_path() / (".linnet-" + std::to_string(::getpid()) + "-");
        for (unsigned attempt = 0;; ++attempt) {
            std::string name = stem + std::to_string(attempt) + ".part";
            if (create(name.c_str())) {
                temporary_ = std::move(name);
                return true;
            }
            if (errno != EEXIST) return false;
        }
    }

    [[noreturn]] void fail() const {
        if (errno == EPIPE) throw closed_pipe(name_, "the program reading it has stopped");
        const bool full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
        throw error(name_, "cannot write: " + system_message() +
                               (full ? "; free some space or write elsewhere" : "; choose another path"));
    }

    std::string name_;
    std::filesystem::path target_;  ///< Empty when writing directly.
    std::string temporary_;
    file_descriptor file_;
    bool replaces_ = false;
};

}  // namespace detail
}  // namespace linnet
