#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/value.hpp"

namespace clstudy::expression {

// Every fault (syntax, an unknown name, overflow, division by zero) is an InputError at `place`.
Value evaluate(std::string_view text, const Params& params, const Place& place);

// The same, for a result that must be a whole number of at least `least`. `what` names it in the
// error: "global size".
std::int64_t evaluate_size(std::string_view text, const Params& params, const Place& place,
                           std::string_view what, std::int64_t least);

// An expression that is parsed once and evaluated many times, for each element of a buffer.
class Compiled {
 public:
  // `params` are constants; `variables` name the values that `evaluate` receives, in order.
  Compiled(std::string_view text, const Params& params, const std::vector<std::string>& variables,
           const Place& place);

  Value evaluate(std::span<const std::int64_t> variables) const;

 private:
  struct Code;
  std::shared_ptr<const Code> code_;
};

}  // namespace clstudy::expression
