//! The table from which a screen's key dispatch, key hints and help are all derived.

use arrayvec::ArrayVec;
use blockwise::game::Direction;

use crate::config::KeyAction;

const MAX_GROUP_SIZE: usize = 4;
pub const ARROW_ACTIONS: [KeyAction; 4] = [KeyAction::Left, KeyAction::Up, KeyAction::Down, KeyAction::Right];

/// Binds `actions` to the commands for left, up, down and right.
pub fn bind_directions<C>(actions: [KeyAction; 4], to_command: impl Fn(Direction) -> C) -> [(KeyAction, C); 4] {
    use Direction::{Down, Left, Right, Up};
    std::array::from_fn(|index| (actions[index], to_command([Left, Up, Down, Right][index])))
}

/// Keys with a description of what they do.
#[derive(Clone, Debug)]
pub struct KeyHint {
    pub actions: ArrayVec<KeyAction, MAX_GROUP_SIZE>,
    pub label: &'static str,
}

/// Where the keys of a [`CommandList`] are listed.
#[derive(Clone, Copy)]
pub enum HintLocation {
    /// The bottom row, with the most important keys first.
    Footer,
    Help,
}

struct CommandGroup<C> {
    bindings: ArrayVec<(KeyAction, C), MAX_GROUP_SIZE>,
    description: &'static str,
    is_enabled: bool,
}

impl<C> CommandGroup<C> {
    fn to_key_hint(&self, label: &'static str) -> KeyHint {
        KeyHint { actions: self.bindings.iter().map(|&(action, _)| action).collect(), label }
    }
}

/// Maps key actions to the commands `C` of one screen in its current state.
pub struct CommandList<C> {
    groups: Vec<CommandGroup<C>>,
    footer: Vec<KeyHint>,
}

impl<C: Copy> CommandList<C> {
    pub fn new() -> Self {
        Self { groups: vec![], footer: vec![] }
    }

    /// Adds up to four related `bindings`, which the help screen lists as one line.
    pub fn bind_keys(self, bindings: &[(KeyAction, C)], description: &'static str) -> Self {
        self.bind_keys_if(true, bindings, description)
    }

    /// Like [`Self::bind_keys`]. Unless `is_enabled`, the group appears only in the help.
    pub fn bind_keys_if(mut self, is_enabled: bool, bindings: &[(KeyAction, C)], description: &'static str) -> Self {
        self.groups.push(CommandGroup { bindings: bindings.iter().copied().collect(), description, is_enabled });
        self
    }

    /// Like [`Self::bind_keys`], and shows the group in the footer.
    pub fn bind_and_show(self, bindings: &[(KeyAction, C)], label: &'static str) -> Self {
        self.bind_keys(bindings, label).show_in_footer(&[(bindings[0].0, label)])
    }

    /// Appends to the footer the enabled group that contains each action.
    pub fn show_in_footer(mut self, labels: &[(KeyAction, &'static str)]) -> Self {
        for &(action, label) in labels {
            let hint = self.find_binding(action).map(|(group, _)| group.to_key_hint(label));
            self.footer.extend(hint);
        }
        self
    }

    pub fn find_command(&self, action: KeyAction) -> Option<C> {
        self.find_binding(action).map(|(_, command)| command)
    }

    pub fn into_key_hints(self, location: HintLocation) -> Vec<KeyHint> {
        match location {
            HintLocation::Footer => self.footer,
            HintLocation::Help => self.groups.iter().map(|group| group.to_key_hint(group.description)).collect(),
        }
    }

    fn find_binding(&self, action: KeyAction) -> Option<(&CommandGroup<C>, C)> {
        let mut enabled_groups = self.groups.iter().filter(|group| group.is_enabled);
        enabled_groups.find_map(|group| Some((group, group.bindings.iter().find(|binding| binding.0 == action)?.1)))
    }
}
