//! The stage that `--stage` or a file argument names.

use std::convert::Infallible;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Result;
use blockwise::adventure::Course;
use blockwise::game::GameConfig;
use blockwise::game::stage::StageFile;

use super::error::UsageError;
use crate::files::read_toml;

#[derive(Clone)]
pub enum StageSource {
    /// The number of a built-in stage, as it was typed.
    Number(String),
    File(PathBuf),
}

impl FromStr for StageSource {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        Ok(if is_number { Self::Number(text.into()) } else { Self::File(text.into()) })
    }
}

impl StageSource {
    /// A number refers to a stage of `course`.
    pub fn load_stage(&self, course: &Course) -> Result<GameConfig> {
        Ok(match self {
            Self::File(path) => read_toml::<StageFile>(path)?.config,
            Self::Number(text) => text.parse().ok().and_then(|number| course.load_stage(number)).ok_or_else(|| {
                UsageError::StageOutOfRange { requested: text.clone(), stage_count: course.stage_count() }
            })?,
        })
    }
}
