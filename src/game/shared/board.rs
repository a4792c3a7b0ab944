//! A board whose cells have owners, and on which fragments of cleared pieces fall.

use itertools::Itertools;

use crate::engine::{BOARD_SIZE, Bitboard, Cell, LineSet};

/// Cells of one owner that move as a rigid body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct CellGroup {
    cells: Bitboard,
    owner: u8,
    /// Whether a clear has removed part of the piece. Only fragments fall.
    is_fragment: bool,
}

/// Lines that were cleared simultaneously.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineClear {
    /// The lines.
    pub lines: LineSet,
    /// For each line, 8 points per distinct owner of its cells.
    pub points: u64,
}

impl LineClear {
    /// Returns the total points of `clears`.
    pub fn sum_points(clears: &[Self]) -> u64 {
        clears.iter().map(|clear| clear.points).sum()
    }
}

/// The filled cells of a shared board with the seat that owns each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OwnershipBoard {
    groups: Vec<CellGroup>,
}

impl OwnershipBoard {
    /// Returns the filled cells.
    pub fn to_bitboard(&self) -> Bitboard {
        self.groups.iter().map(|group| group.cells).collect()
    }

    /// Returns the seat that owns `cell`, or `None` if it is empty.
    pub fn find_owner(&self, cell: Cell) -> Option<u8> {
        self.groups.iter().find(|group| group.cells.contains(cell)).map(|group| group.owner)
    }

    /// Fills the empty `cells` for seat `owner`. Returns the move's own clear, followed by any cascades.
    pub fn place_cells(&mut self, cells: Bitboard, owner: u8) -> Vec<LineClear> {
        self.groups.push(CellGroup { cells, owner, is_fragment: false });
        self.clear_full_lines()
    }

    /// Returns the result of [`Self::place_cells`] and the resulting occupancy, without changing the board.
    pub fn simulate_placement(&self, cells: Bitboard, owner: u8) -> (Vec<LineClear>, Bitboard) {
        let mut copy = self.clone();
        (copy.place_cells(cells, owner), copy.to_bitboard())
    }

    /// Empties the fullest row and column without awarding points.
    pub(super) fn resolve_deadlock(&mut self) {
        self.remove_cells(self.to_bitboard().find_fullest_row_and_column().to_mask());
        self.clear_full_lines();
    }

    fn clear_full_lines(&mut self) -> Vec<LineClear> {
        let clears = std::iter::from_fn(|| {
            let lines = Some(self.to_bitboard().find_full_lines()).filter(|lines| !lines.is_empty())?;
            let points = lines.iter_line_masks().map(|line| u64::from(BOARD_SIZE) * self.count_owners(line)).sum();
            self.remove_cells(lines.to_mask());
            Some(LineClear { lines, points })
        });
        clears.collect()
    }

    fn count_owners(&self, cells: Bitboard) -> u64 {
        self.groups.iter().filter(|group| group.cells.intersects(cells)).unique_by(|group| group.owner).count() as u64
    }

    /// Splits each affected group into fragments, and applies gravity until nothing moves.
    fn remove_cells(&mut self, removed: Bitboard) {
        for group in self.groups.extract_if(.., |group| group.cells.intersects(removed)).collect_vec() {
            let fragments = (group.cells & !removed).iter_connected_components();
            self.groups.extend(fragments.map(|cells| CellGroup { cells, is_fragment: true, ..group }));
        }
        while self.apply_gravity_step() {}
    }

    /// Moves every unsupported fragment down one row. Returns whether any moved.
    ///
    /// Support propagates from fixed groups, so interlocked fragments fall together.
    fn apply_gravity_step(&mut self) -> bool {
        let bottom_row = Bitboard::from_row(BOARD_SIZE - 1);
        let fixed_groups = self.groups.iter().filter(|group| !group.is_fragment || group.cells.intersects(bottom_row));
        let mut supported: Bitboard = fixed_groups.map(|group| group.cells).collect();
        while let Some(group) = (self.groups.iter())
            .find(|group| !group.cells.intersects(supported) && group.cells.shift_down(1).intersects(supported))
        {
            supported |= group.cells;
        }
        let mut has_moved = false;
        for group in
            self.groups.iter_mut().filter(|group| !group.cells.is_empty() && !group.cells.intersects(supported))
        {
            group.cells = group.cells.shift_down(1);
            has_moved = true;
        }
        has_moved
    }
}
