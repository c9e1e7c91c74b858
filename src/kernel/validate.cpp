// The conditions under which a problem, and a proof's references to it, mean anything.
#include <set>

#include "pagoda/kernel/problem.hpp"

namespace pagoda {

static bool are_distinct(const auto& items) {
  return std::set(items.begin(), items.end()).size() == items.size();
}

void expect_states(const Problem& problem, const std::string& states, const std::string& place) {
  for (const State state : states) {
    expect(allows(no_piece + problem.pieces, state), place, ": '", state, "' is not a piece");
  }
}

static void expect_on_board(const Problem& problem, const Region& region, const char* place) {
  const auto* list = std::get_if<CellSet>(&region);
  for (const Cell& cell : list != nullptr ? list->cells() : std::vector<Cell>()) {
    expect(contains(problem.board, cell), place, ": ", cell, " is off the board");
  }
}

static void validate_rule(const Problem& problem, const Rule& rule, const Limits& limits) {
  const auto& [name, cells, before, after, where] = rule;
  const std::string place = "rule '" + name + "'";
  for (const Cell& cell : cells) validate(problem, cell, limits);
  expect(!cells.empty() && cells[0] == Cell(problem.axes.size()), place, ": it must begin at 0");
  expect(are_distinct(cells), place, ": its cells repeat");
  expect(before.size() == cells.size() && after.size() == cells.size(), place, ": lengths differ");
  expect_states(problem, before + after, place);
}

static void validate_lines(const Problem& problem, const std::vector<Line>& lines,
                           const char* place, Lattice& lattice) try {
  for (const auto& [states, where] : lines) {
    expect(!states.empty() && are_distinct(states), place, ": a line needs states, each once");
    expect_states(problem, states, place);
    expect_on_board(problem, where, place);
  }
  const auto rests = std::ranges::count_if(lines, is_rest);
  expect(rests <= 1, place, ": only one line can speak for the rest");
  if (std::ssize(lines) - rests <= 1) return;
  lattice.for_all(listed_cells(problem), [&](const Site& site) {
    const auto holds = [&](const Line& line) { return contains(line.where, site); };
    require(!contains(problem.board, site) || std::ranges::count_if(lines, holds) - rests <= 1,
            ": two regions overlap", site.base);
  });
} catch (const Rejected& overlap) {
  throw BadInput(worded(place, overlap.what()));
}

const Rule& rule_at(const Problem& problem, std::size_t index) {
  expect(index < problem.rules.size(), "there is no rule number ", index);
  return problem.rules[index];
}

std::size_t piece_index(const Problem& problem, State piece) {
  expect(allows(problem.pieces, piece), "'", piece, "' is not one of the problem's pieces");
  return problem.pieces.find(piece);
}

void validate(const Problem& problem, const Cell& cell, const Limits& limits) {
  expect(cell.size() == problem.axes.size(), cell, " needs one coordinate for each axis");
  for (const Integer coordinate : cell) require_within(limits, &Limits::coordinate, coordinate);
}

void validate(const Problem& problem, Lattice& lattice) {
  const auto is_letter = [](State piece) { return piece != '_' && is_free_name({piece}); };
  const auto& [axes, pieces] = std::tie(problem.axes, problem.pieces);
  expect(!axes.empty() && are_distinct(axes) && std::ranges::all_of(axes, is_free_name),
         "axes: they need distinct names, none of them a keyword");
  expect(are_distinct(pieces) && std::ranges::all_of(pieces, is_letter),
         "pieces: they must be distinct letters");
  for (const Cell& cell : listed_cells(problem).cells()) validate(problem, cell, lattice.limits());
  for (const Rule& rule : problem.rules) validate_rule(problem, rule, lattice.limits());
  validate_lines(problem, problem.start, "start", lattice);
  validate_lines(problem, problem.goal, "goal", lattice);
  for (const Count& count : problem.counts) {
    piece_index(problem, count.piece);
    expect_on_board(problem, count.where, "count");
    expect(count.at_least || count.at_most, "count: it needs a bound");
    const Integer least = count.at_least.value_or(0);
    expect(least >= 0 && count.admits(least), "count: it needs 0 <= at_least <= at_most");
  }
}

}  // namespace pagoda
