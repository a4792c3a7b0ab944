use jiff::civil::Date;

use super::{ModeDefinition, ModeParameters, TraySource, WinCondition};

/// Classic with a seed that the UTC date determines.
pub static DAILY: ModeDefinition = ModeDefinition {
    name: "daily",
    title: "Daily",
    summary: "today's seed, for everyone",
    description: Some("everyone gets the same seed today."),
    default_parameters: ModeParameters::Date(Date::ZERO),
    tray_source: TraySource::Random,
    win_condition: WinCondition::None,
    allows_revives: true,
};

/// Returns the seed of the daily game of `date`: the number YYYYMMDD.
pub fn compute_daily_seed(date: Date) -> u64 {
    10_000 * u64::from(date.year().unsigned_abs()) + 100 * date.month() as u64 + date.day() as u64
}
