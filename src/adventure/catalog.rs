//! The embedded stages. Each is parsed when it is requested.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::game::mode::{ADVENTURE, ModeDefinition, TUTORIAL};
use crate::game::stage::StageFile;
use crate::game::{GameConfig, Mode};

/// The number of stages in a chapter of the adventure.
pub const CHAPTER_LENGTH: u32 = 10;

macro_rules! include_stages {
    ($directory:literal: $($name:literal)*) => {
        &[$(include_str!(concat!("../../assets/", $directory, "/", $name, ".toml"))),*]
    };
}

/// The stages of the adventure.
pub static ADVENTURE_COURSE: Course = Course {
    mode: &ADVENTURE,
    files: include_stages!("adventure/stages":
        "01" "02" "03" "04" "05" "06" "07" "08" "09" "10" "11" "12" "13" "14" "15" "16" "17" "18" "19" "20"
        "21" "22" "23" "24" "25" "26" "27" "28" "29" "30" "31" "32" "33" "34" "35" "36" "37" "38" "39" "40"
        "41" "42" "43" "44" "45" "46" "47" "48" "49" "50" "51" "52" "53" "54" "55" "56" "57" "58" "59" "60"
    ),
};

/// The lessons of the tutorial.
pub static TUTORIAL_COURSE: Course =
    Course { mode: &TUTORIAL, files: include_stages!("tutorial": "1" "2" "3" "4" "5" "6" "7" "8") };

/// The stages of one mode, numbered from 1.
#[derive(Debug)]
pub struct Course {
    mode: &'static ModeDefinition,
    files: &'static [&'static str],
}

impl Course {
    /// Returns the course of `mode`, if it has one.
    pub fn from_mode(mode: &ModeDefinition) -> Option<&'static Self> {
        [&ADVENTURE_COURSE, &TUTORIAL_COURSE].into_iter().find(|course| course.mode == mode)
    }

    /// Returns the mode of the stages.
    pub fn mode(&self) -> &'static ModeDefinition {
        self.mode
    }

    /// Returns the number of stages.
    pub fn stage_count(&self) -> u32 {
        self.files.len() as u32
    }

    /// Returns the game of the stage with this `number`, or `None` if there is no such stage.
    pub fn load_stage(&self, number: u32) -> Option<GameConfig> {
        let text = self.files.get(number.checked_sub(1)? as usize)?;
        let file: StageFile = toml::from_str(text).expect("embedded stages are valid");
        Some(GameConfig { mode: Mode::from_stage_number(self.mode, Some(number)), ..file.config })
    }

    /// Iterates over the games of all stages in order.
    pub fn iter_stages(&self) -> impl Iterator<Item = GameConfig> {
        (1..=self.stage_count()).filter_map(|number| self.load_stage(number))
    }
}

/// [`CHAPTER_LENGTH`] consecutive stages of the adventure.
#[derive(Debug, Deserialize)]
pub struct Chapter {
    /// The display name.
    pub name: String,
    /// A sentence about the mechanic that the chapter introduces.
    pub idea: String,
    /// The index of the block color in which its map is drawn.
    #[serde(rename = "color")]
    pub color_index: usize,
}

/// Returns the chapters of the adventure in order.
pub fn list_chapters() -> &'static [Chapter] {
    #[derive(Deserialize)]
    struct ChapterFile {
        chapters: Vec<Chapter>,
    }

    static FILE: LazyLock<ChapterFile> = LazyLock::new(|| {
        toml::from_str(include_str!("../../assets/adventure/chapters.toml")).expect("embedded chapters are valid")
    });
    &FILE.chapters
}
