// The terms that say how often a block runs.

#include "estimator/terms.hpp"

namespace clstudy::estimator {

int TermBuilder::reached(const llvm::BasicBlock& block) {
  if (const auto found = reached_.find(&block); found != reached_.end()) return found->second;
  int& result = reached_[&block] = make(Kind::as_unsigned, {data()}, 1);
  if (block.isEntryBlock() || analyses_.loops.isLoopHeader(&block)) return result = constant(1);
  if (const llvm::BasicBlock* same = analyses_.runs_with(block)) return result = reached(*same);
  int any = constant(0);
  for (const llvm::BasicBlock* before : llvm::predecessors(&block)) {
    any = make(Kind::maximum, {any, taken(*before, block)});
  }
  return result = any;
}

int TermBuilder::taken(const llvm::BasicBlock& from, const llvm::BasicBlock& to) {
  const int maybe = make(Kind::as_unsigned, {data()}, 1);
  const llvm::Loop* scope = analyses_.loops.getLoopFor(&from);
  if (scope != nullptr && !scope->contains(&to)) {
    while (scope->getParentLoop() != nullptr && !scope->getParentLoop()->contains(&to)) {
      scope = scope->getParentLoop();
    }
    const bool only_exit = scope->getUniqueExitBlock() == &to;
    return only_exit ? entered(*scope) : make(Kind::minimum, {entered(*scope), maybe});
  }
  llvm::Value* condition = branch_condition(from);
  if (condition == nullptr) return reached(from);
  int holds = maybe;
  if (llvm::isa<llvm::BranchInst>(from.getTerminator())) {
    holds = extended(false, condition, scope);
    if (from.getTerminator()->getSuccessor(0) != &to) holds = subtract(constant(1), holds);
  }
  return make(Kind::minimum, {reached(from), holds});
}

int TermBuilder::entered(const llvm::Loop& loop) {
  const llvm::BasicBlock* before = loop.getLoopPredecessor();
  return before != nullptr ? taken(*before, *loop.getHeader())
                           : make(Kind::as_unsigned, {data()}, 1);
}

int TermBuilder::trips(const llvm::Loop& loop) {
  const llvm::SCEV* repeats = evolution_.getBackedgeTakenCount(&loop);
  if (llvm::isa<llvm::SCEVCouldNotCompute>(repeats)) return trips_at_unknown_stride(loop);
  return make(Kind::add, {extended(false, repeats, loop.getParentLoop()), constant(1)});
}

// `for (i = first; i < n; i += stride)`, which LLVM will not count when it might never end.
int TermBuilder::trips_at_unknown_stride(const llvm::Loop& loop) {
  const llvm::BasicBlock* latch = loop.getLoopLatch();
  if (latch == nullptr || latch != loop.getExitingBlock()) return data();
  auto* compare = llvm::dyn_cast_or_null<llvm::ICmpInst>(branch_condition(*latch));
  if (compare == nullptr || compare->isEquality()) return data();
  auto goes_on = latch->getTerminator()->getSuccessor(0) == loop.getHeader()
                     ? compare->getPredicate()
                     : compare->getInversePredicate();
  const llvm::SCEV* index = evolution_.getSCEV(compare->getOperand(0));
  const llvm::SCEV* bound = evolution_.getSCEV(compare->getOperand(1));
  if (evolution_.isLoopInvariant(index, &loop)) {
    std::swap(index, bound);
    goes_on = llvm::ICmpInst::getSwappedPredicate(goes_on);
  }
  while (const auto* cast = llvm::dyn_cast<llvm::SCEVIntegralCastExpr>(index)) {
    index = cast->getOperand(0);
  }
  const auto* steps = llvm::dyn_cast<llvm::SCEVAddRecExpr>(index);
  if (steps == nullptr || !steps->isAffine() || steps->getLoop() != &loop ||
      !evolution_.isLoopInvariant(bound, &loop)) {
    return data();
  }
  const llvm::Loop* scope = loop.getParentLoop();
  int gap = subtract(extended(compare->isSigned(), bound, scope),
                     extended(compare->isSigned(), steps->getStart(), scope));
  int stride = extended(true, steps->getOperand(1), scope);
  if (llvm::ICmpInst::isGT(goes_on) || llvm::ICmpInst::isGE(goes_on)) {
    gap = subtract(constant(0), gap);
    stride = subtract(constant(0), stride);
  }
  if (!llvm::ICmpInst::isTrueWhenEqual(goes_on)) gap = subtract(gap, constant(1));
  const int repeats = make(
      Kind::divide, {make(Kind::add, {gap, stride}), make(Kind::maximum, {stride, constant(0)})});
  return make(Kind::add, {make(Kind::maximum, {repeats, constant(0)}), constant(1)});
}

}  // namespace clstudy::estimator
