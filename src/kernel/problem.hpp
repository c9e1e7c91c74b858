// A puzzle: the board, the rules, the allowed starts and the allowed goals.
#pragma once

#include "pagoda/kernel/cone.hpp"
#include "pagoda/kernel/formula.hpp"

namespace pagoda {

// A piece is an ASCII letter. A set of states is a string.
using State = char;
constexpr State no_piece = '.';

struct Everywhere {};
using Region = std::variant<Everywhere, Formula, CellSet>;

bool contains(const Region& region, const Site& site);
// Adds the region's cells to the set, if it is a list.
void add_listed(CellSet& listed, const Region& region);

// The cells are offsets from the first, which is therefore the origin. Symmetric images are rules
// of their own, with the same name.
struct Rule {
  std::string name;
  std::vector<Cell> cells;
  std::string before;
  std::string after;
  Region where{};  // of the first cell
};

// Every board cell of the region must hold one of the states. A line that is Everywhere is the
// "rest": it speaks for the cells that no other line names.
struct Line {
  std::string states;
  Region where;
};

// Bounds on how many board cells of the region end with the piece.
struct Count {
  State piece = 'o';
  Region where{};
  std::optional<Integer> at_least{};
  std::optional<Integer> at_most{};

  [[nodiscard]] bool admits(Integer size) const {
    return at_least.value_or(0) <= size && size <= at_most.value_or(size);
  }
};

struct Problem {
  std::string title{};   // no part of any theorem
  std::string credit{};  // nor is this
  std::vector<std::string> axes{};
  std::string pieces{};
  Region board{};
  std::vector<Rule> rules{};
  std::vector<Line> start{};  // cells that no line names are empty
  std::vector<Line> goal{};   // cells that no line names may hold anything
  std::vector<Count> counts{};
};

// A rule, shifted so that its first cell is `anchor`.
struct Move {
  std::size_t rule = 0;
  Cell anchor{};
};

// Throws BadInput unless the problem is well formed. The functions below assume that it is.
void validate(const Problem& problem, Lattice& lattice);

// Every cell in one of the problem's lists.
CellSet listed_cells(const Problem& problem);

// The states allowed on a board cell. Never none.
std::string start_states(const Problem& problem, const Site& site);
std::string goal_states(const Problem& problem, const Site& site);

// Whether the rule may be played with its first cell here, given the right pieces.
bool can_place(const Problem& problem, const Rule& rule, const Site& anchor);

// The anchors from which the rule would touch one of the cells.
CellSet anchors_touching(const Rule& rule, const CellSet& cells);

// Each move that can be placed and touches one of the cells, once.
std::vector<Move> moves_touching(const Problem& problem, const CellSet& cells);

// These throw BadInput unless the rule, the piece, the states or the cell belong to the problem.
const Rule& rule_at(const Problem& problem, std::size_t index);
std::size_t piece_index(const Problem& problem, State piece);
void expect_states(const Problem& problem, const std::string& states, const std::string& place);
void validate(const Problem& problem, const Cell& cell, const Limits& limits);

inline bool is_rest(const Line& line) { return std::holds_alternative<Everywhere>(line.where); }

// Whether a cell that starts in the state `first` holds a piece of the army.
inline bool is_enlisted(const std::string& choices, State first) {
  return first != no_piece && choices.size() > 1;
}

inline bool allows(const std::string& states, State state) {
  return states.find(state) != std::string::npos;
}

}  // namespace pagoda
