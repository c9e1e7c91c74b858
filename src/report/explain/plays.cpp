// Finite plays, infinite plays, and bounds on the smallest army.
#include <algorithm>

#include "pagoda/report/explain/parts.hpp"
#include "pagoda/report/notation.hpp"
#include "pagoda/report/positions.hpp"
#include "pagoda/report/rule_groups.hpp"
#include "pagoda/report/typeset.hpp"
#include "pagoda/report/words.hpp"

namespace pagoda::report {
namespace {

constexpr std::size_t most_moves = 200;
constexpr std::size_t opening_moves = 20;

// The shortest way to name a move that fits no other rule.
enum class Naming { ends, first_cell, name_and_cell, all_cells };

Naming naming_for(const Problem& problem) {
  CellSet landings;
  std::vector<std::string> names;
  for (const Rule& rule : problem.rules) {
    if (is_leap(rule)) {
      landings.insert(rule.cells.back());
    }
    names.push_back(rule.name);
  }
  std::sort(names.begin(), names.end());
  if (landings.size() == names.size()) {
    return Naming::ends;
  }
  if (names.size() == 1) {
    return Naming::first_cell;
  }
  return std::adjacent_find(names.begin(), names.end()) == names.end() ? Naming::name_and_cell
                                                                       : Naming::all_cells;
}

std::string move_name(const Problem& problem, const Move& move, Naming naming) {
  const Rule& rule = problem.rules[move.rule];
  std::vector<Cell> cells;
  for (const Cell& offset : rule.cells) {
    cells.push_back(shifted(move.anchor, offset));
  }
  switch (naming) {
    case Naming::ends:
      return math(to_text(cells.front()) + " → " + to_text(cells.back()));
    case Naming::first_cell:
      return math(to_text(move.anchor));
    case Naming::name_and_cell:
      return rule_name(rule) + " at " + math(to_text(move.anchor));
    default:
      return rule_name(rule) + " on " + cell_list(cells);
  }
}

// The cells with a choice that hold a piece even if no move uses them, unless they are infinitely
// many.
std::optional<CellSet> reserves(Workbench& bench, const Play& play) {
  return bench.lattice.cells_where(bench.game.listed, [&](const Site& site) {
    return bench.game.on_board(site) && start_states(bench.problem, site).size() > 1 &&
           untouched_state(bench.problem, play, site) != no_piece;
  });
}

// What the player chooses at the start. Empty if there is no choice.
std::string army_sentences(Workbench& bench, const Play& play) {
  const Problem& problem = bench.problem;
  if (std::none_of(problem.start.begin(), problem.start.end(),
                   [](const Line& line) { return line.states.size() > 1; })) {
    return "";
  }
  const Positions start(problem, play);
  const std::optional<CellSet> idle = reserves(bench, play);
  CellSet named = idle.value_or(CellSet());
  named.insert_all(start.touched());
  std::map<State, std::vector<Cell>> army;
  for (const Cell& cell : named.cells()) {
    if (start_states(problem, cell).size() > 1 && start.at(cell) != no_piece) {
      army[start.at(cell)].push_back(cell);
    }
  }
  std::vector<std::string> clauses;
  for (auto& [piece, cells] : army) {
    std::sort(cells.begin(), cells.end());
    clauses.push_back(piece_name(piece) + " on " +
                      (cells.size() > most_moves
                           ? "the " + counted(cells.size(), "cell") + " where the play needs it"
                           : cell_list(cells)));
  }
  const std::string opening =
      clauses.empty() ? "" : "Start with " + joined(clauses, ", and with ") + ". ";
  const std::string cell = clauses.empty() ? "cell" : "other cell";
  if (idle) {
    return opening + "Leave empty every " + cell + " that may start empty. ";
  }
  std::string order;
  for (const State state : play.prefer + no_piece + problem.pieces) {
    order += allows(order, state) ? "" : std::string{state};
  }
  return opening + "Every " + cell +
         " with a choice starts empty if a move uses it, and otherwise " + "with the first of " +
         in_series(state_names(order), "and") + " that start and goal both allow. ";
}

}  // namespace

void explain_proof(Document& out, Workbench& bench, const Play& play) {
  const Problem& problem = bench.problem;
  const std::string army = army_sentences(bench, play);
  if (play.moves.empty()) {
    out.paragraph(army + "The start already meets the goal, so no move is needed.");
    return;
  }
  const Naming naming = naming_for(problem);
  const bool whole = play.moves.size() <= most_moves;
  std::vector<std::string> moves;
  for (std::size_t index = 0; index < (whole ? play.moves.size() : opening_moves); ++index) {
    moves.push_back(move_name(problem, play.moves[index], naming));
  }
  const std::string named = naming == Naming::ends        ? ", named by its first and last cell"
                            : naming == Naming::all_cells ? ""
                                                          : ", named by its first cell";
  const std::string each = named.empty() || moves.size() == 1 ? named : ", each" + named.substr(1);
  const std::string length = counted(play.moves.size(), "move");
  out.paragraph(
      army + (whole ? (moves.size() == 1 ? "Play this move" : "Play these " + length) + each + ":"
                    : "The certificate lists " + length + ", which `pagoda moves` " +
                          "prints. These are the first" + each + ":"));
  out.paragraph(joined(moves, naming == Naming::all_cells ? "; " : ", ") + ".");
  out.paragraph("Each move is legal in its turn, and the last leaves a position of the goal.");
}

void explain_proof(Document& out, Workbench& bench, const InfinitePlay& play) {
  const Problem& problem = bench.problem;
  out.paragraph(
      "An infinite play is a set of moves, each with a time, in which every cell takes part in "
      "finitely many moves. There need be no first move and no last. Times are tuples of integers, "
      "compared lexicographically. Each line below gives one move for every first cell " +
      math(coordinates(problem)) + " that it names, with the offsets of the move's cells.");
  std::vector<std::string> items;
  for (const Family& family : play.families) {
    const Rule& rule = problem.rules[family.rule];
    std::vector<std::string> time;
    for (const Formula& part : family.time) {
      time.push_back(notation(part.root(), problem));
    }
    items.push_back("At time " + math("(" + joined(time, ", ") + ")") + ", " + rule_name(rule) +
                    " with offsets " + cell_list(rule.cells) + ", from " +
                    every_cell(family.where, problem) + ".");
  }
  out.list(items);
  out.paragraph(
      "A line has finitely many moves through any one cell. For every cell, the moves through it "
      "have distinct times, and in that order each finds the cell as the one before left it, from "
      "a state that the start allows to one that the goal allows. The checker confirms this on the "
      "whole board, by dividing it into finitely many cones on each of which the order is the "
      "same. This does not show that there is a win in finitely many moves.");
}

void explain_proof(Document& out, Workbench& bench, const ArmyBounds& bounds) {
  const auto pieces = [](Integer count) {
    return counted(static_cast<std::size_t>(count), "piece");
  };
  out.paragraph((bounds.lower_bound > 0 ? "First, an army of " : "An army of ") +
                pieces(bounds.army) + " wins.");
  explain_proof(out, bench, bounds.win);
  if (bounds.smaller && bounds.lower_bound > 0) {
    out.paragraph("Second, suppose that an army of at most " + pieces(bounds.lower_bound - 1) +
                  " wins. In what follows, only such armies count as starts.");
    bench.game.army_at_most = bounds.lower_bound - 1;
    explain_proof(out, bench, *bounds.smaller);
  }
}

}  // namespace pagoda::report
