// A play is replayed on the cells that it touches. All others keep their start states.
#include "pagoda/kernel/proofs.hpp"
#include "pagoda/kernel/tally.hpp"

namespace pagoda {
namespace {

// The cells touched so far, and by their numbers, what each holds and whether it is the army's.
struct TouchedCells {
  // Returns what is wrong, or null. A cell's first use fixes its start state.
  const char* change(const Game& game, const Site& cell, State before, State after) {
    const char* mismatch = before == no_piece ? " is not empty" : " lacks the piece needed";
    const std::size_t number = cells.insert(cell.base);
    if (number == states.size()) {
      if (!game.on_board(cell)) return " is off the board";
      const std::string start = start_states(game.problem, cell);
      if (!allows(start, before)) return mismatch;
      states.push_back(before);
      enlisted.push_back(is_enlisted(start, before));
    }
    return std::exchange(states[number], after) == before ? nullptr : mismatch;
  }

  CellSet cells{};
  std::string states{};
  std::vector<bool> enlisted{};
};

TouchedCells replay(const Game& game, const Play& play) {
  TouchedCells touched;
  for (const auto& [state, cell] : play.placed) {
    validate(game.problem, cell, game.lattice.limits());
    require(touched.change(game, cell, state, state) == nullptr, "the start is not allowed", cell);
  }
  Site cell = Cell();  // kept, to save an allocation for each cell of each move
  for (std::size_t step = 0; step < play.moves.size(); ++step) {
    const Move& move = play.moves[step];
    const Rule& rule = rule_at(game.problem, move.rule);
    validate(game.problem, move.anchor, game.lattice.limits());
    for (std::size_t at = 0; at < rule.cells.size(); ++at) {
      cell.base = move.anchor;
      cell.base = shifted(std::move(cell.base), rule.cells[at]);
      const char* fault = touched.change(game, cell, rule.before[at], rule.after[at]);
      if (at == 0 && !contains(rule.where, cell)) fault = " is no place for this rule";
      if (fault == nullptr) continue;
      throw Rejected(worded("move ", step + 1, " is illegal: ", cell.base, fault),
                     {Fault::illegal_move, step, move.rule, cell.base});
    }
  }
  return touched;
}

}  // namespace

std::optional<Integer> confirm(const Game& game, const Play& play) {
  expect(play.prefer.size() <= game.problem.pieces.size() + 1, "a play prefers too many states");
  expect_states(game.problem, play.prefer, "prefer");
  auto [cells, states, enlisted] = replay(game, play);
  PlayTally tally(game.problem);
  const auto untouched = [&](const Site& site) {
    if (game.on_board(site)) tally.add_untouched(site, play.prefer);
  };
  for (std::size_t at = 0; at < states.size(); ++at) tally.add(cells[at], enlisted[at], states[at]);
  cells.insert_all(game.listed);
  for (std::size_t at = states.size(); at < cells.size(); ++at) untouched(cells[at]);
  game.lattice.for_unlisted(cells, untouched);
  return tally.finish();
}

}  // namespace pagoda
