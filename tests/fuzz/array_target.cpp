// An input is a .npy file, or failing that a text file of numbers.

#include "base/text.hpp"
#include "data/fixtures.hpp"
#include "data/save.hpp"
#include "fuzz/targets.hpp"

namespace clstudy::fuzz {
namespace {

std::vector<ElementType> array_types() {
  return {*builtin_type("uchar"), *builtin_type("half"), *builtin_type("float3"),
          *builtin_type("double2"), data::point_type()};
}

Seeds array_seeds() {
  Seeds seeds = {"# numbers\n1 2.5, -3e2\n4 5 6\n"};
  for (const ElementType& type : array_types()) {
    const Data saved = data::buffer(type, {3, 2});
    data::save_npy(saved, data::contents(saved, {}, {}, 1), folder().path("seed.npy"));
    seeds.push_back(folder().read("seed.npy"));
    seeds.push_back(replace_all(replace_all(seeds.back(), "False", "True "), "'<", "'>"));
  }
  return seeds;
}

bool accepts_array(std::string_view input) {
  const std::string path =
      folder().write(input.starts_with('\x93') ? "a.npy" : "a.txt", std::string(input));
  bool accepted = false;
  for (const ElementType& type : array_types()) {
    accepted |= passes<InputError>([&] {
      const Data wanted = data::buffer(type, data::file_shape(path, type, {}));
      data::check_fill(wanted, data::from_file(path), {});
      data::bytes_of(wanted, data::contents(wanted, data::from_file(path), {}, 1));
    });
  }
  return accepted;
}

}  // namespace

Target array_target() { return {"array", array_seeds, accepts_array}; }

}  // namespace clstudy::fuzz
