//! Where the stages of a chapter lie on its map. The route winds from the bottom left to the top right.

use blockwise::adventure::{ADVENTURE_COURSE, CHAPTER_LENGTH};
use blockwise::game::Direction;

pub const LEVEL_COUNT: u32 = 3;
/// For each stage of a chapter: its level from the bottom, and its horizontal position in percent.
const WAYPOINTS: [(u32, i32); CHAPTER_LENGTH as usize] =
    [(0, 0), (0, 33), (0, 67), (0, 100), (1, 84), (1, 50), (1, 16), (2, 4), (2, 48), (2, 92)];

/// Returns the level of a stage, counted through all chapters, and its horizontal position in percent.
pub fn locate_stage(stage_number: u32) -> (u32, i32) {
    let (level, percent) = WAYPOINTS[((stage_number - 1) % CHAPTER_LENGTH) as usize];
    ((stage_number - 1) / CHAPTER_LENGTH * LEVEL_COUNT + level, percent)
}

/// Returns the nearest stage in `direction`, or `stage_number` if there is none.
pub fn find_neighbor(stage_number: u32, direction: Direction) -> u32 {
    let ((level, percent), (row_offset, column_offset)) = (locate_stage(stage_number), direction.to_offset());
    let candidates = (1..=ADVENTURE_COURSE.stage_count()).filter(|&number| {
        let (other_level, other_percent) = locate_stage(number);
        Some(other_level) == level.checked_add_signed(-row_offset)
            && (column_offset == 0 || (other_percent - percent).signum() == column_offset)
    });
    candidates.min_by_key(|&number| locate_stage(number).1.abs_diff(percent)).unwrap_or(stage_number)
}
