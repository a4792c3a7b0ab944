//! Stages, their goals and their hints as sentences.

use blockwise::analysis::StagePlanEffect;
use blockwise::game::GameConfig;
use blockwise::game::stage::{Goal, MAX_STAR_COUNT};
use itertools::{Itertools, chain};

use super::format::format_count;

pub fn format_goal(goal: Goal) -> String {
    match goal {
        Goal::Gems(count) => format!("Collect {}", format_count(count, "gem")),
        Goal::Score(points) => format!("Reach {}", format_count(points, "point")),
        Goal::Combo(combo) => format!("Reach a combo of {combo}"),
        Goal::Lines(count) => format!("Clear {}", format_count(count, "line")),
        Goal::Pieces(count) => format!("Place {}", format_count(count, "piece")),
        Goal::EmptyBoard => "Empty the board".into(),
    }
}

/// Returns the category of a game, with the number and the name of its stage.
pub fn format_game_title(config: &GameConfig) -> String {
    let category = format_numbered_category(&config.to_category_name(), config.mode.stage_number());
    config.stage.as_ref().map_or(category.clone(), |stage| format!("{category}: {}", stage.name))
}

pub fn format_numbered_category(category_name: &str, stage_number: Option<u32>) -> String {
    stage_number.map_or(category_name.into(), |number| format!("{category_name} {number}"))
}

/// Returns the earned stars, and the missing ones in outline.
pub fn format_stars(star_count: u8) -> [String; 2] {
    ["★".repeat(star_count.into()), "☆".repeat(MAX_STAR_COUNT.saturating_sub(star_count).into())]
}

pub fn format_plan_effect(effect: StagePlanEffect, goal: Goal) -> String {
    let StagePlanEffect { progress_gain, cracked_ice_count, filled_count, .. } = effect;
    let progress = match goal {
        _ if effect.is_win => return "It reaches the goal.".into(),
        _ if effect.is_blocked => return "This bot gets stuck here.".into(),
        Goal::EmptyBoard => Some(format!("leaves {}", format_count(filled_count, "block"))),
        _ if progress_gain == 0 => None,
        Goal::Gems(_) => Some(format!("collects {}", format_count(progress_gain, "gem"))),
        Goal::Score(_) => Some(format!("scores {}", format_count(progress_gain, "point"))),
        Goal::Combo(_) => Some(format!("raises the combo by {progress_gain}")),
        Goal::Lines(_) => Some(format!("clears {}", format_count(progress_gain, "line"))),
        Goal::Pieces(_) => Some(format!("places {}", format_count(progress_gain, "piece"))),
    };
    let ice = (cracked_ice_count > 0).then(|| format!("cracks {}", format_count(cracked_ice_count, "ice block")));
    match chain(progress, ice).join(" and ").as_str() {
        "" => "It gains nothing yet, and prepares the next tray.".into(),
        effects => format!("It {effects}."),
    }
}
