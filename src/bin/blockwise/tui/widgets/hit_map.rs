//! The regions of a frame that respond to the mouse.

use ratatui::layout::{Position, Rect};

use super::grid::Grid;
use crate::config::KeyAction;
use crate::tui::input::HitTarget;

#[derive(Clone, Copy, Debug)]
pub enum HitRegion {
    Board(Grid),
    Slot(u8, Grid),
    /// The step of a plan with this index.
    Step(usize),
    KeyHint(KeyAction),
    Item(usize),
    OptionArrow {
        index: usize,
        offset: isize,
    },
    /// Maps the width of the region to `0..=max_value`.
    Slider {
        max_value: usize,
    },
}

/// A later region covers an earlier one.
#[derive(Clone, Debug, Default)]
pub struct HitMap(pub(super) Vec<(Rect, HitRegion)>);

impl HitMap {
    pub fn hit_test(&self, pointer: Position) -> HitTarget {
        let Some(&(area, region)) = self.0.iter().rfind(|(area, _)| area.contains(pointer)) else {
            return HitTarget::None;
        };
        match region {
            HitRegion::Board(grid) => {
                let (row, column) = grid.to_coordinates(pointer);
                HitTarget::Board { row, column }
            }
            HitRegion::Slot(slot, grid) => {
                let (row, column) = grid.to_coordinates(pointer);
                HitTarget::Slot { slot, row, column }
            }
            HitRegion::KeyHint(action) => HitTarget::KeyHint(action),
            HitRegion::OptionArrow { index, offset } => HitTarget::OptionArrow { index, offset },
            HitRegion::Step(index) => HitTarget::Step(index),
            HitRegion::Item(index) => HitTarget::Item(index),
            HitRegion::Slider { max_value } => HitTarget::Item(
                (usize::from(pointer.x - area.x) * max_value).div_ceil(usize::from(area.width.max(2) - 1)),
            ),
        }
    }
}
