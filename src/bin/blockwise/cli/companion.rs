//! `blockwise companion`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use blockwise::evaluation::WeightsSource;

use super::launcher::TuiLauncher;
use crate::import::{DirectoryWatch, read_screenshot_file};

#[derive(clap::Args)]
pub struct CompanionArgs {
    /// A screenshot of the phone game: PNG, JPEG or WebP [default: the position that you left]
    image: Option<PathBuf>,
    /// Read the newest screenshot in this directory, and each new one
    #[arg(long = "watch", value_name = "DIR")]
    watched_directory: Option<PathBuf>,
}

pub fn run_companion(args: CompanionArgs, weights: WeightsSource, output: &mut dyn Write) -> Result<()> {
    let reading = args.image.as_deref().map(read_screenshot_file).transpose()?;
    let mut watch = args.watched_directory.map(DirectoryWatch::new).transpose()?;
    if let Some(watch) = watch.as_mut().filter(|_| reading.is_some()) {
        watch.skip_existing_files();
    }
    let mut launcher = TuiLauncher::new(weights)?;
    let mut app = launcher.resume_latest_game()?;
    app.open_companion(reading, watch);
    launcher.run_app(app, output)
}
