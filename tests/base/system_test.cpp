#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include "base/hash.hpp"
#include "support/workspace.hpp"

namespace clstudy {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Files, TextLosesItsByteOrderMarkAndCarriageReturns) {
  const test::Workspace folder;
  EXPECT_EQ(read_text_file(folder.write("a", "\xef\xbb\xbfx\r\ny\rz")), "x\ny\nz");
  EXPECT_THAT([&] { read_text_file(folder.write("a", "\xff\xfex")); },
              ThrowsMessage<InputError>(HasSubstr("UTF-8")));
}

TEST(Files, ErrorsNameThePlaceAndTheCause) {
  const test::Workspace folder;
  const auto reading = [](const std::string& path) {
    return [path] { read_file(path, {"a.yaml", 3, 4}, 4); };
  };
  EXPECT_THAT(reading(folder.path("none")),
              ThrowsMessage<InputError>(testing::StartsWith("a.yaml:3:4: cannot read")));
  EXPECT_THAT(reading(folder.path()), ThrowsMessage<InputError>(HasSubstr("directory")));
  EXPECT_THAT(reading(folder.write("a", "12345")),
              ThrowsMessage<InputError>(HasSubstr("limit of 4 B")));
  EXPECT_NO_THROW(reading(folder.write("a", "1234"))());
  EXPECT_EQ((Place{"a.yaml", 3}).text(), "a.yaml:3");
}

TEST(Files, AnAtomicWriteReplacesAllOrNothing) {
  const test::Workspace folder;
  write_file_atomically(folder.write("a", "the old contents"), "new");
  EXPECT_EQ(folder.read("a"), "new");
  folder.write("taken/b", "kept");
  EXPECT_THROW(write_file_atomically(folder.path("taken"), "new"), std::system_error);
  EXPECT_EQ(folder.read("taken/b"), "kept");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST(ScratchFolder, RemovesItselfAndAbandonedOnesButNoOthers) {
  const test::Workspace folder;
  folder.write("clstudy-scratch-abandoned/a", "");
  folder.write("other/a", "");
  const std::string before = environment_variable("TMPDIR");
  setenv("TMPDIR", folder.path().c_str(), 1);
  const ScratchFolder live;
  const std::string finished = ScratchFolder().path();
  setenv("TMPDIR", before.c_str(), 1);
  EXPECT_TRUE(std::filesystem::exists(live.path()));
  EXPECT_TRUE(folder.exists("other/a"));
  EXPECT_FALSE(std::filesystem::exists(finished));
  EXPECT_FALSE(folder.exists("clstudy-scratch-abandoned"));
}

TEST(Hash, IsSha1OfBytesOrOfAFile) {
  const test::Workspace folder;
  EXPECT_EQ(content_hash("abc"), "a9993e364706816aba3e25717850c26c9cd0d89d");
  EXPECT_EQ(file_hash(folder.write("a", std::string(1'000'000, 'a'))),
            "34aa973cd4c4daa4f61eeb2bdbad27316534016f");
  EXPECT_THROW(file_hash(folder.path("none")), InputError);
  EXPECT_THROW(file_hash(folder.path()), InputError);
}

TEST(Process, GetsItsInputFolderAndEnvironment) {
  const test::Workspace folder;
  folder.write("a", "file");
  const std::string input(1 << 20, 'x');
  const ProgramOutput output = run_program({"sh", "-c", "cat; cat a >&2; echo $HOME >&2; exit 3"},
                                           {{{"HOME", "changed"}}, folder.path(), input});
  EXPECT_TRUE(output.out == input);
  EXPECT_EQ(output.err, "filechanged\n");
  EXPECT_EQ(output.text(), "exited with status 3");
}

TEST(Process, TellsHowItEnded) {
  EXPECT_EQ(run_program({"clstudy-no-such-program"}).exit_status, 127);
  EXPECT_THAT(run_program({"sh", "-c", "kill -TERM $$"}).text(), HasSubstr("killed by SIGTERM"));
  const ProgramOutput slow = run_program({"sleep", "60"}, {.timeout_seconds = 0.05});
  EXPECT_TRUE(slow.timed_out);
  EXPECT_EQ(slow.signal, SIGKILL);
  EXPECT_THAT(find_program("sh"), testing::EndsWith("/sh"));
  EXPECT_EQ(find_program("clstudy-no-such-program"), "");
}

TEST(Process, DiesWithItsOwner) {
  pid_t id = 0;
  {
    ChildProcess child({"sleep", "60"}, {}, {-1, -1, -1});
    id = child.id();
    EXPECT_FALSE(child.wait(0.01));
  }
  EXPECT_FALSE(std::filesystem::exists("/proc/" + std::to_string(id)));
}

}  // namespace
}  // namespace clstudy
