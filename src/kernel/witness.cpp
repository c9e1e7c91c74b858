// A count of at least one puts its piece on some cell of its region. Refute each such cell.
#include "pagoda/kernel/affine.hpp"
#include "pagoda/kernel/proofs.hpp"

namespace pagoda {

// Any win of `from`, moved back by the shift, must be a win of the game (counts aside), with no
// larger an army. The two problems share their board and rules.
static void require_carries(const Problem& from, const Cell& shift, const Game& game) {
  const Problem& to = game.problem;
  const auto within = [](const std::string& states, const std::string& allowed) {
    return states.find_first_not_of(allowed) == std::string::npos;
  };
  validate(to, shift, game.lattice.limits());
  const CellSet listed = united(all_shifted(listed_cells(from), {shift}, -1), game.listed);
  game.lattice.for_all(listed, [&](const Site& here) {
    const Site there = here.moved(shift);
    require(game.on_board(here) == game.on_board(there), "a shift changes the board", here.base);
    if (!game.on_board(here)) return;
    for (const Rule& rule : to.rules) {
      require(contains(rule.where, here) == contains(rule.where, there), "a shift changes a rule",
              here.base);
    }
    const std::string was = start_states(from, there);
    const std::string now = start_states(to, here);
    require(within(was, now), "a start is lost", here.base);
    const bool enlists = was.size() == 1 && is_enlisted(now, was[0]);
    require(!game.army_at_most || !enlists, "an army grows", here.base);
    require(within(goal_states(from, there), goal_states(to, here)), "a goal is lost", here.base);
  });
}

// By induction on the rank, a win at any candidate gives a win at a candidate in some part.
static void require_covered(const Game& game, const Witness& witness, const Candidates& all) {
  for (const Cell& shift : witness.shifts) require_carries(game.problem, shift, game);
  const CellSet listed = united(all.listed, all_shifted(game.listed, witness.shifts));
  const Formula rank = witness.rank.value_or(Formula());
  game.lattice.for_all(listed, [&](const Site& site) {
    if (!all.include(site)) return;
    const Affine height = integer_on(rank.root(), site);
    require(is_nonnegative(height, site), "a witness's rank is negative", site.base);
    const auto holds = [&](const WitnessPart& part) { return contains(part.where, site); };
    const auto descends = [&](const Cell& shift) {
      const Site back = site.moved(shift, -1);
      return all.include(back) &&
             !is_nonnegative(combine(integer_on(rank.root(), back), height, -1), site);
    };
    require(
        std::ranges::any_of(witness.parts, holds) || std::ranges::any_of(witness.shifts, descends),
        "nothing refutes a win", site.base);
  });
}

static void refute_part(const Game& game, const WitnessPart& part, const Candidates& all) {
  const auto include = [&](const Site& at) { return contains(part.where, at) && all.include(at); };
  const Candidates these{all.piece, all.listed, include};
  if (const auto* by = std::get_if<Weight>(&part.refutation)) return refute(game, *by, &these);
  if (const auto* by = std::get_if<Residue>(&part.refutation)) return refute(game, *by, &these);
  expect(std::holds_alternative<CellSet>(part.where), "this proof needs a list as its part");
  for (const Cell& cell : std::get<CellSet>(part.where).cells()) {
    Game at_cell = game;
    at_cell.witness = {all.piece, cell};
    at_cell.listed.insert(cell);
    if (include(cell)) refute(at_cell, part.refutation);
  }
}

void refute(const Game& game, const Witness& witness) {
  require(!game.witness, "a witness cannot stand inside another");
  expect(witness.count < game.problem.counts.size(), "a witness names a count that is not there");
  const Count& count = game.problem.counts[witness.count];
  require(count.at_least >= 1, "a witness needs a count of at least one");

  Problem problem = game.problem;
  if (!witness.start.empty()) problem.start = witness.start;
  validate(problem, game.lattice);
  const bool counts_hold = witness.shifts.empty();  // they do not survive a shift
  Game wider{problem,     game.lattice,     game.field, listed_cells(problem),
             counts_hold, game.army_at_most};
  require_carries(game.problem, Cell(problem.axes.size()), wider);
  if (counts_hold && count.at_most == 1) wider.sole = &count;

  const auto include = [&](const Site& at) {
    return game.on_board(at) && contains(count.where, at) &&
           allows(goal_states(problem, at), count.piece);
  };
  Candidates all{count.piece, wider.listed, include};
  for (const WitnessPart& part : witness.parts) add_listed(all.listed, part.where);
  for (const Cell& cell : all.listed.cells()) validate(problem, cell, game.lattice.limits());
  require_covered(wider, witness, all);
  for (const WitnessPart& part : witness.parts) refute_part(wider, part, all);
}

}  // namespace pagoda
