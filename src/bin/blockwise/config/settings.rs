//! The schema and the loading of `config.toml`.

use std::path::{Path, PathBuf};

use blockwise::bot::BotKind;
use blockwise::engine::quote_truncated;
use blockwise::evaluation::Objective;
use serde::Deserialize;

use super::Palette;
use super::bindings::{DEFAULT_KEYS, KeyBindings, KeyPreset};
use super::speed::Speed;
use super::theme::{THEME_NAMES, Theme};
use crate::files::{FileError, read_toml};
use crate::terminal::TerminalCapabilities;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Charset {
    #[default]
    Auto,
    Unicode,
    Ascii,
}

/// The name of a built-in theme, or the path of a theme file relative to the config's directory.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct ThemeName(String);

#[derive(Debug, thiserror::Error)]
#[error("unknown theme {}; choose one of {} or a .toml file", quote_truncated(.0), THEME_NAMES.join(", "))]
struct UnknownThemeError(String);

impl TryFrom<String> for ThemeName {
    type Error = UnknownThemeError;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let is_valid = Theme::find_built_in(&name).is_some() || name.ends_with(".toml");
        if is_valid { Ok(Self(name)) } else { Err(UnknownThemeError(name)) }
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ConfigFile {
    theme: ThemeName,
    #[serde(rename = "glyphs")]
    charset: Charset,
    #[serde(rename = "animation")]
    is_animation_enabled: bool,
    #[serde(rename = "mouse")]
    is_mouse_enabled: bool,
    bot: BotKind,
    #[serde(rename = "goal")]
    objective: Objective,
    speed: Speed,
    key_preset: KeyPreset,
    keys: KeyBindings,
}

impl Default for ConfigFile {
    fn default() -> Self {
        Self {
            theme: ThemeName(THEME_NAMES[0].into()),
            charset: Charset::default(),
            is_animation_enabled: true,
            is_mouse_enabled: true,
            bot: BotKind::default(),
            objective: Objective::Score,
            speed: Speed::default(),
            key_preset: KeyPreset::default(),
            keys: KeyBindings::default(),
        }
    }
}

/// The config, resolved for one terminal.
#[derive(Clone, Debug)]
pub struct Settings {
    pub theme_name: String,
    pub palette: Palette,
    pub charset: Charset,
    pub is_animation_enabled: bool,
    pub is_mouse_enabled: bool,
    pub bot: BotKind,
    pub objective: Objective,
    pub speed: Speed,
    pub bindings: KeyBindings,
    pub capabilities: TerminalCapabilities,
}

impl Settings {
    /// Returns the defaults if `path` is `None` or does not exist.
    pub fn load_settings(path: Option<&Path>, capabilities: TerminalCapabilities) -> Result<Self, FileError> {
        let file: ConfigFile = path.filter(|path| path.exists()).map(read_toml).transpose()?.unwrap_or_default();
        let ThemeName(theme_name) = file.theme;
        let theme = match Theme::find_built_in(&theme_name) {
            Some(theme) => theme,
            None => read_toml(&path.and_then(Path::parent).map_or_default(PathBuf::from).join(&theme_name))?,
        };
        Ok(Self {
            theme_name,
            palette: theme.to_palette(capabilities),
            charset: file.charset,
            is_animation_enabled: file.is_animation_enabled,
            is_mouse_enabled: file.is_mouse_enabled,
            bot: file.bot,
            objective: file.objective,
            speed: file.speed,
            bindings: KeyBindings::from_preset(file.key_preset).merge_overrides(file.keys),
            capabilities,
        })
    }

    /// Moves by `offset` in [`THEME_NAMES`] and wraps around. From a theme file, selects the first built-in theme.
    pub fn cycle_theme(&mut self, offset: isize) {
        let current_index = THEME_NAMES.iter().position(|&name| name == self.theme_name);
        let step_count = offset.rem_euclid(THEME_NAMES.len() as isize) as usize;
        self.theme_name = THEME_NAMES[current_index.map_or(0, |index| (index + step_count) % THEME_NAMES.len())].into();
        self.palette = Theme::find_built_in(&self.theme_name).unwrap_or_default().to_palette(self.capabilities);
    }

    pub fn is_ascii(&self) -> bool {
        self.theme_name.eq_ignore_ascii_case("ascii")
            || self.charset == Charset::Ascii
            || self.charset == Charset::Auto && !self.capabilities.has_unicode
    }
}

/// Returns a commented `config.toml` that is equivalent to the defaults.
pub fn render_default_config() -> String {
    let mut text = String::from(include_str!("../../../../assets/config.toml"));
    text.extend(DEFAULT_KEYS.lines().map(|line| format!("# {line}\n")));
    text
}
