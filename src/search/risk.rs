//! The exact probability that a random tray cannot be placed whole.
//!
//! Trays are resolved in sets: with two pieces placed, one vector pass finds every third shape that fits. Most trays
//! fit without a clear. Only the others are searched for an order in which a clear frees enough cells.

use bytemuck::Zeroable;
use itertools::Itertools;

use super::fit_tester::FitTester;
use super::shape_catalog::ShapeCatalog;
use super::shape_set::ShapeSet;
use super::unresolved_trays::UnresolvedTrays;
use crate::engine::{Bitboard, CellSet, Guarantee, MAX_SHAPE_COUNT, Shape, ShapeDistribution};
use crate::simd::{BitboardBatch, EdgeRunMasks, LANE_COUNT, Lanes, ShapeLayout, Simd, dispatch_simd};

/// Two boards for each origin, and the padding of the last batch.
const MAX_FIRST_MOVE_BOARD_COUNT: usize = 2 * 64 + LANE_COUNT;

/// Conditions on `guarantee` and, if `preview` is given, on the tray holding that shape.
pub(super) fn compute_tray_risk(
    board: Bitboard,
    distribution: &ShapeDistribution,
    preview: Option<Shape>,
    guarantee: Guarantee,
) -> f64 {
    if guarantee == Guarantee::Full {
        return 0.0;
    }
    let preview = preview.filter(|preview| distribution.shapes.contains(preview));
    let catalog = ShapeCatalog::load_cached(&distribution.shapes);
    let TrayWeightSums { total, unsolvable } = dispatch_simd!(simd => {
        let table = ShapeTable::new(simd, board, &catalog, distribution);
        if distribution.shapes.len() <= 64 {
            table.sum_weights::<u64>(preview, guarantee)
        } else {
            table.sum_weights::<u128>(preview, guarantee)
        }
    });
    if total == 0.0 { 1.0 } else { (unsolvable / total).min(1.0) }
}

/// Sums over the trays that satisfy the guarantee. The weight of a tray can exceed `u128`, so they are floats; every
/// term is positive, and they are exact below 2^53.
#[derive(Default)]
struct TrayWeightSums {
    total: f64,
    unsolvable: f64,
}

struct ShapeEntry<'a> {
    layout: &'a ShapeLayout,
    weight: u64,
    origins: Bitboard,
    /// The subset of `origins` at which the shape clears a line.
    clearing_origins: Bitboard,
    /// Two earlier entries whose shapes contain this one. The number of entries stands for none.
    supersets: [usize; 2],
}

impl ShapeEntry<'_> {
    /// Writes to `buffer` the boards after each clearing move, then the same boards with their full lines, then those
    /// after each quiet move. Returns them in batches, the last one padded with full boards.
    ///
    /// A quiet second move on a board with a full line stands for the same two moves in the other order.
    #[inline(always)]
    fn list_first_move_boards<'b>(
        &self,
        board: Bitboard,
        buffer: &'b mut [Bitboard; MAX_FIRST_MOVE_BOARD_COUNT],
    ) -> &'b [Lanes<Bitboard>] {
        let (shape, clearing_count) = (self.layout.shape, self.clearing_origins.count_cells() as usize);
        for (index, origin) in self.clearing_origins.iter_cells().enumerate() {
            let uncleared = board | shape.mask_at(origin);
            (buffer[index], buffer[clearing_count + index]) = (uncleared.clear_lines().0, uncleared);
        }
        let mut board_count = 2 * clearing_count;
        for origin in (self.origins & !self.clearing_origins).iter_cells() {
            buffer[board_count] = board | shape.mask_at(origin);
            board_count += 1;
        }
        buffer[board_count..][..LANE_COUNT].fill(Bitboard::FULL);
        &buffer.as_chunks().0[..board_count.div_ceil(LANE_COUNT)]
    }
}

/// The dealable shapes, in ascending order of mobility on `board`. Other types refer to a shape by its index here.
struct ShapeTable<'a, S> {
    simd: S,
    board: Bitboard,
    entries: Vec<ShapeEntry<'a>>,
    /// The number of shapes with no legal origin.
    blocked_count: usize,
    fit_tester: FitTester,
}

impl<'a, S: Simd> ShapeTable<'a, S> {
    #[inline(always)]
    fn new(simd: S, board: Bitboard, catalog: &'a ShapeCatalog, distribution: &ShapeDistribution) -> Self {
        let mut order = Vec::with_capacity(distribution.shapes.len());
        for (index, layout @ ShapeLayout { shape, .. }) in catalog.layouts.iter().enumerate() {
            let origins = layout.find_legal_origins(board);
            // A shape has no more origins than one that it contains, so it precedes that shape.
            order.push(u32::from_be_bytes([0, origins.count_cells() as u8, !shape.count_cells() as u8, index as u8]));
        }
        order.sort_unstable();
        let edge_runs = EdgeRunMasks::new(board);
        let (mut entries, mut ranks) = (Vec::with_capacity(order.len()), [0; MAX_SHAPE_COUNT]);
        for (rank, &sort_key) in order.iter().enumerate() {
            let index = usize::from(sort_key as u8);
            ranks[index] = rank;
            let layout = &catalog.layouts[index];
            let origins = layout.find_legal_origins(board);
            let [mut clearing_origins] = edge_runs.find_completing_origins(layout, origins);
            for origin in clearing_origins.iter_cells() {
                let is_quiet = layout.shape.place_and_clear(board, origin).1.is_empty();
                clearing_origins &= if is_quiet { !Bitboard::from(origin) } else { Bitboard::FULL };
            }
            let (mut latest, mut second_latest) = (None, None);
            for &superset in &catalog.minimal_supersets[index] {
                let rank = Some(ranks[superset]);
                (latest, second_latest) = (latest.max(rank), second_latest.max(latest.min(rank)));
            }
            let supersets = [latest, second_latest].map(|rank| rank.unwrap_or(order.len()));
            entries.push(ShapeEntry {
                layout,
                weight: distribution.weights[index],
                origins,
                clearing_origins,
                supersets,
            });
        }
        let layouts = entries.iter().map(|entry| entry.layout).collect_vec();
        let blocked_count = entries.partition_point(|entry| entry.origins.is_empty());
        Self { simd, board, fit_tester: FitTester::new(&layouts), entries, blocked_count }
    }

    #[inline(always)]
    fn shape(&self, index: usize) -> Shape {
        self.entries[index].layout.shape
    }

    #[inline(always)]
    fn sum_weights<Set: ShapeSet>(&self, preview: Option<Shape>, guarantee: Guarantee) -> TrayWeightSums {
        let mut unresolved = self.find_trays_requiring_clear::<Set>();
        self.resolve_by_first_move_clear(&mut unresolved);
        self.resolve_by_second_move_clear(&mut unresolved);
        self.sum_tray_weights(&unresolved, preview, guarantee)
    }

    /// Returns the trays that do not fit without a clear. Quiet moves commute, so only one order is tested: the two
    /// shapes with the lowest mobility first. A tray fits if it does with a superset in place of one of those.
    #[inline(always)]
    fn find_trays_requiring_clear<Set: ShapeSet>(&self) -> UnresolvedTrays<Set> {
        let shape_count = self.entries.len();
        let mut unresolved = UnresolvedTrays::new(shape_count, self.blocked_count);
        // The last row and column stand for no superset.
        let mut resolved_thirds: Vec<Set::Row> = bytemuck::zeroed_vec(shape_count + 1);
        // For each origin of the first shape, the shapes that fit beside it. It is filled on demand.
        let mut fitting_sets: Vec<Set> = Vec::with_capacity(64);
        for (first, first_entry) in self.entries.iter().enumerate().skip(self.blocked_count) {
            fitting_sets.clear();
            for (second, second_entry) in self.entries.iter().enumerate().skip(first) {
                let mut thirds = Set::from_count(shape_count).remove_below(second);
                for index in 0..2 {
                    thirds &= !(resolved_thirds[first_entry.supersets[index]][second]
                        | resolved_thirds[first][second_entry.supersets[index]]);
                }
                if !thirds.is_zero() {
                    for (index, origin) in first_entry.origins.iter_cells().enumerate() {
                        let board = self.board | self.shape(first).mask_at(origin);
                        if index == fitting_sets.len() {
                            let shapes = Set::from_count(shape_count).remove_below(second);
                            fitting_sets.push(self.fit_tester.filter_fitting_shapes(self.simd, board, shapes));
                        }
                        let candidates = thirds & fitting_sets[index];
                        if fitting_sets[index].contains(second) && !candidates.is_zero() {
                            thirds &= !self.filter_thirds_without_clear(second, board, candidates);
                        }
                        if thirds.is_zero() {
                            break;
                        }
                    }
                    unresolved.insert_trays(first, second, thirds);
                }
                resolved_thirds[first][second] = !thirds;
                resolved_thirds[second][first] = !thirds;
            }
        }
        unresolved.symmetrize_matrix();
        unresolved
    }

    /// Returns the subset of `candidates` that fits on `board` together with shape `second`, without a clear.
    #[inline(always)]
    fn filter_thirds_without_clear<Set: ShapeSet>(&self, second: usize, board: Bitboard, candidates: Set) -> Set {
        let (layout, mut remaining) = (self.entries[second].layout, candidates);
        for origin in layout.find_legal_origins(board).iter_cells() {
            let child = board | layout.shape.mask_at(origin);
            remaining &= !self.fit_tester.filter_fitting_shapes(self.simd, child, remaining);
            if remaining.is_zero() {
                break;
            }
        }
        candidates & !remaining
    }

    /// Removes from `unresolved` each tray whose first move clears a line and whose other two shapes then fit without
    /// a clear.
    #[inline(always)]
    fn resolve_by_first_move_clear<Set: ShapeSet>(&self, unresolved: &mut UnresolvedTrays<Set>) {
        for (first, entry) in self.entries.iter().enumerate().rev() {
            for origin in entry.clearing_origins.iter_cells() {
                let partners = unresolved.update_partners(first);
                if partners.is_zero() {
                    break;
                }
                let (board, _) = self.shape(first).place_and_clear(self.board, origin);
                let fitting = self.fit_tester.filter_fitting_shapes(self.simd, board, partners);
                // For each second shape, third ones that fit with it, and so with any shape that it contains.
                let mut fitting_thirds = Set::Row::zeroed();
                for second in fitting.iter_indices() {
                    let [superset, other_superset] = self.entries[second].supersets;
                    let mut thirds = fitting_thirds[superset] | fitting_thirds[other_superset];
                    let candidates = unresolved.third_shapes(first, second) & fitting.remove_below(second);
                    if !(candidates & !thirds).is_zero() {
                        thirds |= self.filter_thirds_without_clear(second, board, candidates & !thirds);
                    }
                    unresolved.remove_trays(first, second, candidates & thirds);
                    fitting_thirds[second] = thirds;
                }
            }
        }
    }

    /// Removes from `unresolved` each tray whose second move clears a line and whose third shape then fits.
    #[inline(always)]
    fn resolve_by_second_move_clear<Set: ShapeSet>(&self, unresolved: &mut UnresolvedTrays<Set>) {
        let fitting_shapes = !Set::from_count(self.blocked_count);
        let mut all_boards = [Bitboard::FULL; MAX_FIRST_MOVE_BOARD_COUNT];
        // Shapes with high mobility have the most clearing moves, so they resolve the most trays early.
        for (first, first_entry) in self.entries.iter().enumerate().skip(self.blocked_count).rev() {
            let mut partners = unresolved.update_partners(first);
            if partners.is_zero() {
                continue;
            }
            let clearing_count = first_entry.clearing_origins.count_cells() as usize;
            let batches = first_entry.list_first_move_boards(self.board, &mut all_boards);
            for (index, boards) in (0..).step_by(LANE_COUNT).zip(batches) {
                if index > 0 {
                    partners = unresolved.update_partners(first);
                }
                let batch = BitboardBatch::from_slice(self.simd, boards);
                let edge_runs = EdgeRunMasks::new(batch);
                let has_cleared = BitboardBatch::from_first_lanes(self.simd, clearing_count.saturating_sub(index));
                let is_not_quiet =
                    BitboardBatch::from_first_lanes(self.simd, (2 * clearing_count).saturating_sub(index));
                // Other second shapes have no origin that passes the tests below.
                let useful = if index < clearing_count {
                    Set::max_value()
                } else if index < 2 * clearing_count {
                    fitting_shapes
                } else {
                    fitting_shapes & Set::from_count(first + 1)
                };
                for second in (partners & useful).iter_indices() {
                    let (entry, candidates) = (&self.entries[second], unresolved.third_shapes(first, second));
                    if candidates.is_zero() {
                        continue;
                    }
                    let origins = entry.layout.find_legal_origins(batch);
                    let [completing] = edge_runs.find_completing_origins(entry.layout, origins);
                    // Two quiet moves that complete a line jointly commute, so one of their orders suffices.
                    let is_canonical =
                        batch.splat_cells(if second <= first { Bitboard::FULL } else { Bitboard::EMPTY });
                    let joint_origins = (is_not_quiet | is_canonical).mask_cells(!entry.clearing_origins);
                    let origins = completing & (has_cleared | joint_origins);
                    if origins.to_nonempty_bits() == 0 {
                        continue;
                    }
                    let resolved = self.filter_thirds_after_clear(entry.layout.shape, boards, origins, candidates);
                    unresolved.remove_trays(first, second, resolved);
                }
            }
        }
    }

    /// Returns the subset of `candidates` that fits after shape `second` is placed at one of `origins` in some lane.
    #[inline(always)]
    fn filter_thirds_after_clear<Set: ShapeSet>(
        &self,
        second: Shape,
        boards: &Lanes<Bitboard>,
        origins: BitboardBatch<S>,
        candidates: Set,
    ) -> Set {
        let (mut remaining, lane_origins) = (candidates, origins.to_array());
        for lane in origins.iter_nonempty_lanes() {
            for origin in lane_origins[lane].iter_cells() {
                let (board, _) = second.place_and_clear(boards[lane], origin);
                remaining &= !self.fit_tester.filter_fitting_shapes(self.simd, board, remaining);
                if remaining.is_zero() {
                    return candidates;
                }
            }
        }
        candidates & !remaining
    }

    #[inline(always)]
    fn sum_tray_weights<Set: ShapeSet>(
        &self,
        unsolvable: &UnresolvedTrays<Set>,
        preview: Option<Shape>,
        guarantee: Guarantee,
    ) -> TrayWeightSums {
        // The dealer rejects a tray whose three shapes are all blocked.
        let is_blocked = |entry: &ShapeEntry| guarantee == Guarantee::Alive && entry.origins.is_empty();
        let (mut total_weight, mut blocked_weight, mut blocked_shapes) = (0, 0, Set::zero());
        let mut shapes_by_weight: Vec<(u64, Set)> = vec![];
        for (index, entry) in self.entries.iter().enumerate() {
            match shapes_by_weight.iter_mut().find(|(weight, _)| *weight == entry.weight) {
                Some((_, shapes)) => *shapes |= Set::one() << index,
                None => shapes_by_weight.push((entry.weight, Set::one() << index)),
            }
            total_weight += entry.weight;
            blocked_weight += u64::from(is_blocked(entry)) * entry.weight;
            blocked_shapes |= Set::from_word(is_blocked(entry).into()) << index;
        }
        let mut sums = TrayWeightSums::default();
        for (first, first_entry) in self.entries.iter().enumerate() {
            if preview.is_some_and(|preview| preview != self.shape(first)) {
                continue;
            }
            let rejected_weight = if is_blocked(first_entry) { blocked_weight } else { 0 };
            let pair_weight = (total_weight - rejected_weight) as f64 * (total_weight + rejected_weight) as f64;
            let mut unsolvable_pair_weight = 0.0;
            // Without a preview the sum is symmetric in the first two shapes, so one triangle suffices.
            let min_second = if preview.is_some() { 0 } else { first };
            for second in unsolvable.partners(first).remove_below(min_second).iter_indices() {
                let second_entry = &self.entries[second];
                let rejected_thirds =
                    if is_blocked(first_entry) && is_blocked(second_entry) { blocked_shapes } else { Set::zero() };
                let thirds = unsolvable.third_shapes(first, second) & !rejected_thirds;
                let mut third_weight = 0;
                for &(weight, shapes) in &shapes_by_weight {
                    third_weight += weight * u64::from((thirds & shapes).count_ones());
                }
                let order_count = if preview.is_some() || second == first { 1.0 } else { 2.0 };
                unsolvable_pair_weight += order_count * second_entry.weight as f64 * third_weight as f64;
            }
            sums.total += first_entry.weight as f64 * pair_weight;
            sums.unsolvable += first_entry.weight as f64 * unsolvable_pair_weight;
        }
        sums
    }
}
