// If a start could win in n moves, the search would hold a position that can win in n, then one
// that can in n - 1, and so a goal. Symmetries keep that number; invariants refute none of these.
#include <bit>
#include <numeric>
#include <set>

#include "pagoda/kernel/proofs.hpp"
#include "pagoda/kernel/window.hpp"

namespace pagoda {
namespace {

using Permutation = std::vector<std::size_t>;

// Beyond the window the board must start empty, and no move there may create a piece from nothing.
void require_quiet_beyond(const Game& game, const NumberedWindow& window) {
  const auto occupied = [&](const Site& site) { return start_states(game.problem, site) != "."; };
  require(window.holds_all(occupied), "a piece can start beyond the listed cells");
  game.for_all_moves(window.numbers, [&](std::size_t index, const Site& anchor) {
    const Rule& rule = game.problem.rules[index];
    const auto inside = [&](const Cell& step) { return anchor.moved(step).is_in(window.numbers); };
    const bool needs_piece = rule.before.find_first_not_of(no_piece) != std::string::npos;
    require(needs_piece || rule.before == rule.after || std::ranges::any_of(rule.cells, inside),
            "a move can create a piece beyond the listed cells");
  });
}

std::set<std::set<Change>> moves_under(const NumberedWindow& window, const Permutation& image) {
  std::set<std::set<Change>> moves;
  for (const WindowMove& move : window.moves) {
    std::set<Change> moved;
    for (const auto& [cell, from, to] : move.changes) moved.insert({image[cell], from, to});
    moves.insert(moved);
  }
  return moves;
}

void require_symmetry(const NumberedWindow& window, const Permutation& image,
                      const Permutation& identity) {
  Permutation sorted = image;
  std::ranges::sort(sorted);
  require(sorted == identity, "a symmetry is not a permutation of the cells");
  require(window.holds_all([](const Site&) { return true; }), "a symmetry needs the whole board");
  for (const std::size_t cell : identity) {
    const WindowCell& from = window.cells[cell];
    const WindowCell& to = window.cells[image[cell]];
    require(from.ends == to.ends && from.counted == to.counted, "a symmetry changes the goal");
  }
  require(moves_under(window, image) == moves_under(window, identity), "a symmetry changes a move");
}

// The least total of a goal, or the residue of every goal. Cells beyond the window weigh 0.
Integer goal_value(const NumberedWindow& window, const Invariant& invariant) {
  const auto& [modulus, table] = invariant;
  window.expect_fits(table);
  expect(modulus >= 0, "proof: a modulus is negative");
  for (const WindowMove& move : window.moves) {
    const Integer gain = window.gain(table, move);
    require(modulus == 0 ? gain <= 0 : gain % modulus == 0, "a move breaks an invariant");
  }
  Integer total = 0;
  for (std::size_t cell = 0; cell < window.cells.size(); ++cell) {
    Integer least = window.weigh(table, cell, window.cells[cell].ends[0]);
    for (const std::size_t state : window.cells[cell].ends) {
      const Integer value = window.weigh(table, cell, state);
      require(modulus == 0 || subtract(value, least) % modulus == 0,
              "the goal leaves a residue open");
      least = std::min(least, value);
    }
    total = add(total, least);
  }
  return total;
}

// Holds one position in hand, in three forms that `set` keeps in step.
class Search {
 public:
  Search(const Game& game, const Exhaustion& proof)
      : game_(game),
        window_(game, proof.cells),
        invariants_(proof.invariants),
        symmetries_(proof.symmetries),
        position_(proof.cells.size()) {
    require_quiet_beyond(game, window_);
    Permutation identity(position_.size());
    std::iota(identity.begin(), identity.end(), 0);
    for (const Permutation& image : proof.symmetries) require_symmetry(window_, image, identity);
    symmetries_.push_back(identity);
    for (const auto& one : invariants_) leads_.push_back(subtract(0, goal_value(window_, one)));
    const std::size_t per_word = 63 / bits_;
    for (const auto cell : identity) places_.emplace_back(cell / per_word, cell % per_word * bits_);
    images_.assign(symmetries_.size(), Cell(position_.size() / per_word + 1));
  }

  void run() {
    for (std::size_t at = 0; at < position_.size(); ++at) set(at, window_.cells[at].starts[0]);
    keep_starts(position_.size(), window_.least_army);
    for (std::size_t number = 0; number < found_.size(); ++number) {
      const Cell packed = found_[number];
      for (std::size_t cell = 0; cell < position_.size(); ++cell) {
        set(cell, (packed[places_[cell].first] >> places_[cell].second) & ((1 << bits_) - 1));
      }
      require(!is_goal(), "the exhaustion reaches a goal");
      for (const WindowMove& move : window_.moves) follow(move);
    }
  }

 private:
  void set(std::size_t cell, std::size_t state) {
    const std::size_t old = std::exchange(position_[cell], state);
    if (old == state) return;
    for (std::size_t index = 0; index < symmetries_.size(); ++index) {
      const auto [word, shift] = places_[symmetries_[index][cell]];
      images_[index][word] ^= static_cast<Integer>(old ^ state) << shift;
    }
    for (std::size_t index = 0; index < invariants_.size(); ++index) {
      const std::vector<Integer>& table = invariants_[index].table;
      leads_[index] = add(leads_[index], subtract(window_.weigh(table, cell, state),
                                                  window_.weigh(table, cell, old)));
    }
  }

  // Every choice on the cells below `end`. It counts up as in binary, so it recurses only n deep
  // once it has tried 2^n starts.
  void keep_starts(std::size_t end, Integer army) {
    if (army > game_.army_at_most.value_or(army)) return;
    require_within(game_.lattice.limits(), &Limits::positions, ++starts_tried_);
    if (!is_refuted()) keep();
    for (std::size_t cell = 0; cell < end; ++cell) {
      const std::vector<std::size_t>& states = window_.cells[cell].starts;
      for (std::size_t choice = 1; choice < states.size(); ++choice) {
        set(cell, states[choice]);
        keep_starts(cell, states[0] == 0 ? army + 1 : army);
      }
      set(cell, states[0]);
    }
  }

  // The goal beyond the window is ignored, which can only make more positions count as goals.
  [[nodiscard]] bool is_goal() const {
    for (std::size_t cell = 0; cell < position_.size(); ++cell) {
      if (std::ranges::count(window_.cells[cell].ends, position_[cell]) == 0) return false;
    }
    for (std::size_t index = 0; game_.counts_hold && index < game_.problem.counts.size(); ++index) {
      const Count& count = game_.problem.counts[index];
      const std::size_t piece = window_.number_of(count.piece);
      Integer size = 0;
      for (std::size_t cell = 0; cell < position_.size(); ++cell) {
        if (position_[cell] == piece && window_.cells[cell].counted[index]) ++size;
      }
      if (!count.admits(size)) return false;
    }
    return true;
  }

  [[nodiscard]] bool is_refuted() const {
    for (std::size_t index = 0; index < invariants_.size(); ++index) {
      const Integer modulus = invariants_[index].modulus;
      if (modulus == 0 ? leads_[index] < 0 : leads_[index] % modulus != 0) return true;
    }
    return false;
  }

  void follow(const WindowMove& move) {
    const auto fits = [&](const Change& change) { return position_[change.cell] == change.before; };
    if (move.takes_from_beyond || !std::ranges::all_of(move.changes, fits)) return;
    for (const Change& change : move.changes) set(change.cell, change.after);
    if (!is_refuted()) {
      require(!move.puts_beyond, "a piece can leave the listed cells");
      keep();
    }
    for (const Change& change : move.changes) set(change.cell, change.before);
  }

  void keep() {
    found_.insert(*std::min_element(images_.begin(), images_.end()));
    require_within(game_.lattice.limits(), &Limits::positions,
                   std::ssize(found_) * std::ssize(images_[0]));
  }

  const Game& game_;
  NumberedWindow window_;
  const std::vector<Invariant>& invariants_;
  std::vector<Permutation> symmetries_;
  std::size_t bits_ = std::bit_width(game_.problem.pieces.size() | 1U);  // for one cell
  std::vector<std::pair<std::size_t, std::size_t>> places_;  // each cell's word and first bit
  Integer starts_tried_ = 0;
  CellSet found_;                      // packed positions, and also the queue
  std::vector<std::size_t> position_;  // in hand: each cell's state,
  std::vector<Cell> images_;           // its packed image under each symmetry,
  std::vector<Integer> leads_;         // and its total less the goal's, for each invariant
};

}  // namespace

void refute(const Game& game, const Exhaustion& proof) { Search(game, proof).run(); }

}  // namespace pagoda
