#include "pagoda/check/statement.hpp"

#include <bit>

namespace pagoda {

static std::string counted(Integer amount, const std::string& noun) {
  return worded(amount, ' ', noun, amount == 1 ? "" : "s");
}

static std::string joined(const auto& items, const std::string& separator, const auto& word) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : separator) + word(item);
  return text;
}

static std::string listing(const std::vector<Cell>& cells) {
  return joined(cells, " ", [](const Cell& cell) { return to_text(cell); });
}

// However long a list is, it is shown whole: two problems must never share a statement.
// So this text never goes through worded, whose stream would cut it short if memory ran out.
static std::string cells_in(const Region& region) {
  if (const auto* formula = std::get_if<Formula>(&region)) return "cell where " + formula->text();
  if (const auto* list = std::get_if<CellSet>(&region)) {
    return "cell of {" + listing(list->cells()) + "}";
  }
  return "cell";
}

static std::string describe_lines(const std::vector<Line>& lines, std::string rest) {
  const auto word = [](State state) { return state == no_piece ? "nothing" : std::string{state}; };
  std::string text;
  for (const Line& line : lines) {
    const std::string states = joined(line.states, " or ", word);
    if (is_rest(line)) rest = states;
    if (!is_rest(line)) text += states + " on each board " + cells_in(line.where) + "; ";
  }
  return text + rest + (text.empty() ? " on each cell" : " elsewhere");
}

static std::string describe_bounds(const Count& count) {
  const std::string least = worded(count.at_least.value_or(0));
  if (!count.at_most) return "at least " + least;
  return (count.at_least == count.at_most ? "exactly " : least + " to ") + worded(*count.at_most);
}

// Empty for an infinite board.
static std::string board_size(const Problem& problem, const Cell& origin,
                              const Limits& limits) try {
  Lattice lattice(origin.empty() ? Cell(problem.axes.size()) : origin, limits);
  const auto on_board = [&](const Site& site) { return contains(problem.board, site); };
  const std::optional<CellSet> cells = lattice.cells_where(listed_cells(problem), on_board);
  if (!cells) return "";
  Integer moves = 0;
  for (const Cell& cell : cells->cells()) {
    for (const Rule& rule : problem.rules) moves += can_place(problem, rule, cell) ? 1 : 0;
  }
  return " (" + counted(std::ssize(*cells), "cell") + ", " + counted(moves, "possible move") + ")";
} catch (const LimitExceeded&) {
  return " (not counted, since a limit came first)";
}

std::string defused(const std::string& text) {
  // In UTF-8: controls, surrogates, separators of lines, and marks of writing direction.
  const auto hidden = [](const std::string& next) {
    const auto in = [&](const char* first, const char* end) { return first <= next && next < end; };
    return in("", " ") || next == "\x7f" || in("\u0080", "\u00a0") || next == "\u061c" ||
           in("\u200e", "\u2010") || in("\u2028", "\u202f") || in("\u2065", "\u206a") ||
           in("\xed\xa0", "\xee");
  };
  std::string shown = text;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t length = std::max(1, std::countl_one<unsigned char>(text[at]));
    if (hidden(text.substr(at, length))) shown.replace(at, length, length, '?');
  }
  return shown;
}

// The plainer words for a goal that asks only for one piece somewhere in a region.
static std::string unreached(const Problem& problem) {
  if (!problem.goal.empty() || problem.counts.size() != 1) return "";
  const auto& [piece, where, at_least, at_most] = problem.counts[0];
  if (at_least != 1 || at_most) return "";
  return " No " + cells_in(where) + " is ever reached by a piece " + piece + '.';
}

std::string conclusion(const Theorem& theorem) {
  const std::string leads = " leads from an allowed start to the goal";
  if (theorem.kind() == Theorem::Kind::infinite_play) {
    return "A possibly infinite play" + leads + ": each cell changes finitely often, and there " +
           "need be no first move. This does not show a finite win.";
  }
  if (theorem.kind() == Theorem::Kind::impossible) {
    return "No finite sequence of moves" + leads + "." + unreached(theorem.problem());
  }
  std::string text = "A play of " + counted(std::ssize(theorem.win()->moves), "move") + leads;
  if (theorem.army() > 0) text += ", with an army of " + worded(*theorem.army());
  const auto* bounds = std::get_if<ArmyBounds>(&theorem.certificate().proof);
  if (bounds == nullptr) return text + ".";
  if (bounds->lower_bound == bounds->army) return text + ". No smaller army wins.";
  if (bounds->lower_bound == 0) return text + ". No lower bound is proved.";
  return text + ". No army of fewer than " + worded(bounds->lower_bound) + " wins.";
}

std::string describe(const Problem& problem, const Cell& origin, const Limits& limits) {
  std::string text = "Board: in the lattice of integers (" +
                     joined(problem.axes, ", ", std::identity()) + "), every " +
                     cells_in(problem.board) + board_size(problem, origin, limits);
  // A rule's name is left out, like a title, since it could pose as a part of the theorem.
  for (const Rule& rule : problem.rules) {
    text += "\nRule: " + rule.before + " -> " + rule.after + " on " + listing(rule.cells) +
            ", shifted to any " + cells_in(rule.where) +
            (std::holds_alternative<Everywhere>(problem.board) ? "" : ", if it fits on the board");
  }
  text += "\nStart: " + describe_lines(problem.start, "nothing");
  text += "\nGoal: " + describe_lines(problem.goal, "anything");
  for (const Count& count : problem.counts) {
    text += "\nGoal: " + describe_bounds(count) + " of " + count.piece +
            " in all, counting each board " + cells_in(count.where);
  }
  return text;
}

std::string statement(const Theorem& theorem, const Limits& limits) {
  const bool has_army = theorem.army() > 0 || theorem.kind() == Theorem::Kind::army_bounds;
  return conclusion(theorem) + "\n" +
         describe(theorem.problem(), theorem.certificate().origin, limits) +
         (has_army ? "\nArmy: only the pieces that start where the start leaves a choice" : "");
}

}  // namespace pagoda
