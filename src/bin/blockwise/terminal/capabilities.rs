//! Detection of color and Unicode support from the environment.

use std::io::stdout;

use ratatui::style::Color;
use termprofile::{DetectorSettings, TermProfile};

#[derive(Clone, Copy, Debug)]
pub struct TerminalCapabilities {
    pub color_profile: TermProfile,
    /// Whether block and box-drawing characters are available and one column wide.
    pub has_unicode: bool,
}

impl TerminalCapabilities {
    pub const FULL: Self = Self { color_profile: TermProfile::TrueColor, has_unicode: true };

    pub fn from_environment() -> Self {
        // Querying tmux would spawn a process and delay the first frame.
        let detected_profile = TermProfile::detect(&stdout(), DetectorSettings::new().enable_tmux_info(false));
        Self::from_variables(detected_profile, cfg!(windows), |name| {
            std::env::var(name).ok().filter(|value| !value.is_empty())
        })
    }

    fn from_variables(
        detected_profile: TermProfile,
        is_windows: bool,
        read_variable: impl Fn(&str) -> Option<String>,
    ) -> Self {
        let terminal_name = read_variable("TERM");
        let is_rgb_declared = matches!(read_variable("COLORTERM").as_deref(), Some("truecolor" | "24bit"));
        let color_profile = match detected_profile {
            _ if read_variable("NO_COLOR").is_some() => TermProfile::NoColor,
            // The Windows console supports RGB and sets no variable that `termprofile` could detect.
            TermProfile::NoColor if is_windows && terminal_name.is_none() => TermProfile::TrueColor,
            // tmux converts RGB to what the outer terminal supports.
            TermProfile::Ansi256 if read_variable("TMUX").is_some() && is_rgb_declared => TermProfile::TrueColor,
            profile => profile,
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(read_variable);
        let is_narrow_utf8 = locale.map(|locale| locale.to_lowercase()).is_none_or(|locale| {
            locale.contains("utf") && !["ja", "ko", "zh"].iter().any(|language| locale.starts_with(language))
        });
        let is_console = terminal_name.is_some_and(|name| name == "linux" || name.starts_with("vt"));
        Self { color_profile, has_unicode: is_narrow_utf8 && !is_console }
    }

    /// Returns the nearest color in `color_profile`, or [`Color::Reset`] if the profile has no colors.
    pub fn adapt_color(self, color: Color) -> Color {
        self.color_profile.adapt_color(color).unwrap_or(Color::Reset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tmux_has_rgb_if_colorterm_declares_it() {
        for (value, expected) in [("truecolor", TermProfile::TrueColor), ("1", TermProfile::Ansi256)] {
            let read_variable = |name: &str| ["TMUX", "COLORTERM"].contains(&name).then(|| value.into());
            assert_eq!(
                TerminalCapabilities::from_variables(TermProfile::Ansi256, false, read_variable).color_profile,
                expected
            );
        }
    }

    #[test]
    fn windows_console_has_color_unless_no_color_is_set() {
        let detect_profile = |is_windows, variable: &str| {
            let read_variable = |name: &str| (name == variable).then(|| "1".into());
            TerminalCapabilities::from_variables(TermProfile::NoColor, is_windows, read_variable).color_profile
        };
        assert_eq!(detect_profile(true, ""), TermProfile::TrueColor);
        assert_eq!(detect_profile(true, "NO_COLOR"), TermProfile::NoColor);
        assert_eq!(detect_profile(false, ""), TermProfile::NoColor);
    }
}
