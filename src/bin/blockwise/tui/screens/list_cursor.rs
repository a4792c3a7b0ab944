//! Keyboard and mouse navigation of a list.

use crate::config::KeyAction;
use crate::terminal::MouseAction;
use crate::tui::input::{CommandList, HitTarget, MouseEvent};

const PAGE_SIZE: isize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListCommand {
    MoveBy(isize),
    /// Activates the selected item.
    Activate,
    /// Selects and activates the item with this index.
    ActivateAt(usize),
}

impl ListCommand {
    pub fn from_mouse(event: MouseEvent) -> Option<Self> {
        match (event.action, event.target) {
            (MouseAction::WheelUp, _) => Some(Self::MoveBy(-1)),
            (MouseAction::WheelDown, _) => Some(Self::MoveBy(1)),
            (MouseAction::Press, HitTarget::Item(index)) => Some(Self::ActivateAt(index)),
            _ => None,
        }
    }

    /// Binds the keys that move the selection. `to_command` wraps them in the screen's command type.
    pub fn bind_list_keys<C: Copy>(commands: CommandList<C>, to_command: fn(Self) -> C) -> CommandList<C> {
        let bind_pair =
            |commands: CommandList<C>, [backward, forward]: [KeyAction; 2], distance: isize, description| {
                commands.bind_keys(
                    &[(backward, to_command(Self::MoveBy(-distance))), (forward, to_command(Self::MoveBy(distance)))],
                    description,
                )
            };
        let commands = bind_pair(commands, [KeyAction::Up, KeyAction::Down], 1, "up, down");
        let commands = bind_pair(commands, [KeyAction::Top, KeyAction::Bottom], PAGE_SIZE, "a page up, down");
        bind_pair(commands, [KeyAction::FarLeft, KeyAction::FarRight], isize::MAX, "first, last")
    }

    /// Updates `selected_index` within `item_count` items. Returns whether an item is activated.
    pub fn apply_to_index(self, selected_index: &mut usize, item_count: usize) -> bool {
        let index = match self {
            Self::MoveBy(offset) => selected_index.saturating_add_signed(offset),
            Self::Activate => *selected_index,
            Self::ActivateAt(index) => index,
        };
        *selected_index = index.min(item_count.saturating_sub(1));
        index < item_count && !matches!(self, Self::MoveBy(_))
    }
}

/// Adds `offset` to `index` modulo `length`.
pub fn cycle_index(index: usize, offset: isize, length: usize) -> usize {
    (index as isize + offset).rem_euclid(length.max(1) as isize) as usize
}
