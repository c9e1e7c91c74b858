#include "pagoda/search/reach.hpp"

#include <algorithm>

#include "pagoda/check/reader.hpp"
#include "pagoda/format/certificate_writer.hpp"
#include "pagoda/search/finite/classes.hpp"
#include "pagoda/search/finite/shifts.hpp"
#include "pagoda/search/reach/heading.hpp"

namespace pagoda {
namespace {

constexpr Integer farthest_refutation = 128;  // rows beyond the front
constexpr Integer farthest_win = 32;          // likewise, where nothing is known to be impossible
constexpr Integer most_partial_rows = 4;

using Names = std::vector<std::string>;

// Rows are counted here from the front, along the heading.
class ReachSearch {
 public:
  ReachSearch(const Problem& problem, const Cell& origin, const Heading& heading,
              const SolveOptions& options)
      : task_{problem, origin, options.limits},
        heading_(heading),
        options_(options),
        result_{front_row(problem, origin, heading, options.limits)} {
    task_.origin = finite::origin_of(task_);
    task_.origin[heading.axis] = result_.front;
  }

  Reach run() {
    refute_cheaply();
    climb();
    refute_some_cells();
    return std::move(result_);
  }

 private:
  [[nodiscard]] Integer row_at(Integer step) const { return result_.front + heading_.sign * step; }
  [[nodiscard]] Integer step_of(const RowResult& found) const {
    return heading_.sign * (found.row - result_.front);
  }
  [[nodiscard]] double seconds_left() const {
    return options_.time_limit - std::chrono::duration<double>(Clock::now() - began_).count();
  }

  // With these strategies, or all of them, as far as the user's own choice allows.
  Solution attempt(const Problem& problem, Names names, double seconds) {
    SolveOptions options = options_;
    const Names& chosen = options_.strategies;
    if (!names.empty()) {
      std::erase_if(names, [&](const std::string& name) {
        return !chosen.empty() && std::find(chosen.begin(), chosen.end(), name) == chosen.end();
      });
      seconds = names.empty() ? 0 : seconds;
      options.strategies = names;
    }
    if (result_.interrupted || seconds <= 0) return {};
    options.time_limit = seconds;
    Solution solution = solve(problem, task_.origin, options);
    result_.interrupted = solution.interrupted;
    return solution;
  }

  // Doubles the distance until a closed form refutes it, then halves the gap.
  void refute_cheaply() {
    const double reserve = 0.6 * seconds_left();
    Integer open = 0;
    while (result_.impossible ? open + 1 < step_of(*result_.impossible)
                              : open < farthest_refutation) {
      const Integer step = result_.impossible ? (open + step_of(*result_.impossible)) / 2
                                              : std::max(2 * open, Integer{4});
      Solution solution = attempt(row_problem(task_.problem, heading_, row_at(step)),
                                  {"witness", "small-exhaustion"}, (seconds_left() - reserve) / 2);
      if (solution.theorem && solution.theorem->win() == nullptr) {
        result_.impossible = {row_at(step), std::move(solution)};
      } else {
        open = step;
      }
    }
  }

  // Row by row with every strategy, until one is not won. It backs away only where the piece
  // cannot start on the front row and cannot get there either.
  void climb() {
    const Integer last = result_.impossible ? step_of(*result_.impossible) - 1 : farthest_win;
    for (Integer step = 0; !result_.is_settled() && step <= last && step > -farthest_win;) {
      Solution solution =
          attempt(row_problem(task_.problem, heading_, row_at(step)), {}, 0.9 * seconds_left());
      if (!solution.theorem) return;
      const bool is_won = solution.theorem->win() != nullptr;
      (is_won ? result_.won : result_.impossible) = RowResult{row_at(step), std::move(solution)};
      if (is_won) claim_overshoot(*result_.won);
      step = is_won ? step_of(*result_.won) + 1 : step - 1;
    }
  }

  // A win that ends beyond its row wins the row on which it ends.
  void claim_overshoot(RowResult& won) const {
    const std::optional<Cell> cell = cell_reached(won, heading_);
    if (!cell || (*cell)[heading_.axis] == won.row) return;
    won.row = (*cell)[heading_.axis];
    Certificate certificate = won.solution.theorem->certificate();
    certificate.problem = row_problem(task_.problem, heading_, won.row);
    won.solution.bytes = write_certificate(certificate);
    won.solution.theorem = check_text(won.solution.bytes, task_.limits);
  }

  // The goal's own cell if it has one, as the cell of a row that the user cares for most.
  [[nodiscard]] Cell favourite_cell() const {
    for (const Line& line : task_.problem.goal) {
      const auto* cells = std::get_if<CellSet>(&line.where);
      if (cells != nullptr && cells->size() == 1 && line.states == std::string{heading_.piece}) {
        return (*cells)[0];
      }
    }
    return task_.origin;
  }

  // The cell with all that shifts along the axes reduce to it, unless they fill its row.
  [[nodiscard]] std::optional<std::string> shadow_of(const Cell& cell) const {
    Task open = task_;
    open.problem.goal.clear();
    std::string region;
    bool fills_row = true;
    for (std::size_t axis = 0; axis < cell.size(); ++axis) {
      Cell unit(cell.size());
      unit[axis] = 1;
      const bool up = finite::qualifies(open, unit);
      unit[axis] = -1;
      const bool down = finite::qualifies(open, unit);
      if (!up || !down) {
        region += region.empty() ? "" : " and ";
        region += up || down ? finite::rows_from(open.problem, axis, up ? 1 : -1, cell[axis])
                             : open.problem.axes[axis] + " == " + std::to_string(cell[axis]);
        fills_row = fills_row && axis == heading_.axis;
      }
    }
    return fills_row ? std::nullopt : std::optional(region);
  }

  // A row that is won or open may still have cells out of reach. Finds the nearest such row.
  void refute_some_cells() {
    constexpr double most_seconds = 3;
    const Integer first = std::max(result_.won ? step_of(*result_.won) : 1, Integer{1});
    const Integer end = result_.impossible ? step_of(*result_.impossible) : farthest_refutation;
    Cell cell = favourite_cell();
    for (Integer step = first; step < std::min(end, first + most_partial_rows); ++step) {
      cell[heading_.axis] = row_at(step);
      const std::optional<std::string> region = shadow_of(cell);
      if (!region || !contains(task_.problem.board, cell)) return;
      Solution solution = attempt(with_piece_in(task_.problem, heading_.piece, *region),
                                  {"target", "witness", "witness-tables"},
                                  std::min(seconds_left() / 2, most_seconds));
      if (solution.theorem && solution.theorem->win() == nullptr) {
        result_.partly_impossible.push_back({row_at(step), std::move(solution)});
        return;
      }
    }
  }

  Clock::time_point began_ = Clock::now();
  Task task_;
  Heading heading_;
  const SolveOptions& options_;
  Reach result_;
};

}  // namespace

bool Reach::is_settled() const {
  return won && impossible && std::abs(impossible->row - won->row) == 1;
}

Reach reach(const Problem& problem, const Cell& origin, const Heading& heading,
            const SolveOptions& options) {
  validate(options);
  return ReachSearch(problem, origin, heading, options).run();
}

}  // namespace pagoda
