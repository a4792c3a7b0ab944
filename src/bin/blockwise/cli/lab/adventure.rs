//! `blockwise lab --study adventure`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use blockwise::adventure::{
    ADVENTURE_COURSE, CHAPTER_LENGTH, Calibration, StageBot, WinRate, calibrate_stage, measure_win_rate,
};
use blockwise::evaluation::WeightsSource;
use blockwise::game::GameConfig;
use blockwise::game::stage::{Goal, Stage};
use itertools::{Itertools, chain};
use serde::Serialize;
use toml_edit::DocumentMut;

use crate::cli::error::WriteError;
use crate::cli::printing::make_progress_bar;
use crate::cli::stage_source::StageSource;
use crate::cli::table::{Format, Row, print_records};
use crate::files::{MAX_TOML_SIZE, read_text, write_atomically};

/// A value for each bot, by its name. It is a JSON object that keeps the order of the bots.
#[serde_with::serde_as]
#[derive(Serialize)]
#[serde(bound = "T: Serialize")]
struct ValuesByBot<T>(#[serde_as(as = "serde_with::Map<_, _>")] Vec<(&'static str, T)>);

/// The field names are JSON keys.
#[derive(Serialize)]
struct StageReport<'a> {
    /// The number of a built-in stage, or the one-based index of a file among the arguments.
    stage: u32,
    win_rate: ValuesByBot<f64>,
    ci95: ValuesByBot<[f64; 2]>,
    games: ValuesByBot<usize>,
    median_moves: ValuesByBot<Option<f64>>,
    name: &'a str,
    chapter: Option<u32>,
    goal: Goal,
    moves: Option<u32>,
    seed: String,
    par: Option<u32>,
}

#[derive(Serialize)]
struct CalibrationReport<'a> {
    file: &'a Path,
    seed: String,
    par: u32,
}

/// Measures the stages of `sources`, or all built-in ones if there are none. Each bot comes with its seeds.
pub fn report_stages(
    sources: &[StageSource],
    bots: &[(StageBot, Vec<u64>)],
    format: Format,
    output: &mut dyn Write,
) -> Result<()> {
    let configs: Vec<GameConfig> = match sources {
        [] => ADVENTURE_COURSE.iter_stages().collect(),
        _ => sources.iter().map(|source| source.load_stage(&ADVENTURE_COURSE)).try_collect()?,
    };
    let progress = make_progress_bar(configs.len() as u64, "stages");
    let reports = (1..).zip(&configs).filter_map(|(index, config)| {
        let measure_bot =
            |(bot, seeds): &(StageBot, Vec<u64>)| Some((bot.kind.into(), measure_win_rate(config, bot, seeds)?));
        let rates = ValuesByBot(bots.iter().unique_by(|(bot, _)| bot.kind as u8).filter_map(measure_bot).collect());
        progress.inc(1);
        Some(StageReport::new(index, config, config.stage.as_ref()?, &rates))
    });
    let reports = reports.collect_vec();
    drop(progress);
    Ok(print_records(&reports, StageReport::to_row, format, output)?)
}

impl<'a> StageReport<'a> {
    fn new(index: u32, config: &GameConfig, stage: &'a Stage, rates: &ValuesByBot<WinRate>) -> Self {
        fn project_field<T>(rates: &ValuesByBot<WinRate>, read_field: fn(&WinRate) -> T) -> ValuesByBot<T> {
            ValuesByBot(rates.0.iter().map(|(bot, rate)| (*bot, read_field(rate))).collect())
        }
        Self {
            stage: config.mode.stage_number().unwrap_or(index),
            win_rate: project_field(rates, |rate| rate.rate),
            ci95: project_field(rates, |rate| rate.ci95.map(|bound| (1000.0 * bound).round() / 1000.0)),
            games: project_field(rates, |rate| rate.game_count),
            median_moves: project_field(rates, |rate| rate.median_move_count),
            name: &stage.name,
            chapter: config.mode.stage_number().map(|number| number.div_ceil(CHAPTER_LENGTH)),
            goal: stage.goal,
            moves: stage.move_limit,
            seed: config.seed.to_string(),
            par: stage.par,
        }
    }

    fn to_row(&self) -> Row {
        let format_option = |value: Option<u32>| value.map_or_default(|value| value.to_string());
        let description = [
            ("stage", self.stage.to_string()),
            ("name", self.name.into()),
            ("moves", format_option(self.moves)),
            ("par", format_option(self.par)),
        ];
        let rates = self.win_rate.0.iter().zip(&self.ci95.0).map(|(&(bot, rate), (_, interval))| {
            let [low, high] = interval.map(|bound| 100.0 * bound);
            (bot, format!("{:.0}% ({low:.0}–{high:.0})", 100.0 * rate))
        });
        chain(description, rates).collect()
    }
}

/// Writes a seed and its par into each of the stage `files`.
pub fn calibrate_files(
    files: &[PathBuf],
    weights: &WeightsSource,
    format: Format,
    output: &mut dyn Write,
) -> Result<()> {
    // No file is changed unless all are valid and winnable.
    let configs: Vec<GameConfig> =
        files.iter().map(|file| StageSource::File(file.clone()).load_stage(&ADVENTURE_COURSE)).try_collect()?;
    let progress = make_progress_bar(files.len() as u64, "stages");
    let calibrations = files.iter().zip(&configs).map(|(file, config)| {
        let calibration = calibrate_stage(config, weights);
        progress.inc(1);
        calibration.with_context(|| format!("{}: master wins on no candidate seed", file.display()))
    });
    let calibrations: Vec<Calibration> = calibrations.try_collect()?;
    drop(progress);
    let mut reports = vec![];
    for (file, Calibration { seed, par }) in files.iter().zip(calibrations) {
        let mut document: DocumentMut = read_text(file, MAX_TOML_SIZE)?.parse()?;
        document["seed"] = toml_edit::value(i64::try_from(seed)?);
        document["par"] = toml_edit::value(i64::from(par));
        write_atomically(file, |output| write!(output, "{document}")).map_err(WriteError)?;
        reports.push(CalibrationReport { file, seed: seed.to_string(), par });
    }
    let to_row = |CalibrationReport { file, seed, par }: &CalibrationReport| {
        vec![("file", file.display().to_string()), ("seed", seed.clone()), ("par", par.to_string())]
    };
    Ok(print_records(&reports, to_row, format, output)?)
}
