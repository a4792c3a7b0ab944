//! `blockwise lab --study grades`.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use blockwise::Rules;
use blockwise::bot::Bot;
use blockwise::simulation::{GradeCalibration, LossSample, measure_losses, review_bot_games, summarize_accuracy};
use blockwise::statistics::SummaryStatistics;
use itertools::Itertools;
use serde::Serialize;

use crate::cli::printing::make_progress_bar;
use crate::cli::table::{Format, format_mean, print_table};

/// The JSON output is a list of pairs of a bot and this.
#[derive(Serialize)]
struct BotReport<'a> {
    /// Under `classic`.
    #[serde(flatten)]
    accuracy: SummaryStatistics,
    /// By the name of the rules.
    calibration: BTreeMap<&'a str, Vec<GradeCalibration>>,
}

pub fn report_grades(bots: &[Bot], seeds: &[u64], format: Format, output: &mut dyn Write) -> Result<()> {
    let rule_sets = [Rules::classic(), Rules::blind()];
    let progress = make_progress_bar((bots.len() * rule_sets.len() * seeds.len()) as u64, "games");
    let (mut reports, mut all_samples) = (vec![], BTreeMap::<&str, Vec<LossSample>>::new());
    for bot in bots {
        let master = Bot { weights: bot.weights.clone(), ..Bot::default() };
        let reviews = rule_sets.map(|rules| review_bot_games(bot, rules, seeds));
        let calibration = rule_sets.iter().zip(&reviews).map(|(rules, reviews)| {
            let samples = reviews
                .iter()
                .inspect(|_| progress.inc(1))
                .flat_map(|review| measure_losses(review, &master))
                .collect_vec();
            all_samples.entry(&rules.name).or_default().extend(&samples);
            (rules.name.as_str(), GradeCalibration::from_samples(samples))
        });
        let calibration = calibration.collect();
        reports.extend(summarize_accuracy(&reviews[0]).map(|accuracy| (bot.kind, BotReport { accuracy, calibration })));
    }
    drop(progress);
    let rows = reports
        .iter()
        .map(|(bot, BotReport { accuracy, .. })| vec![("bot", bot.to_string()), ("accuracy", format_mean(accuracy))]);
    print_table(&rows.collect_vec(), &reports, format, output)?;
    if format == Format::Text {
        let rows = all_samples.into_iter().flat_map(|(rules_name, samples)| {
            GradeCalibration::from_samples(samples).into_iter().map(move |calibration| {
                vec![
                    ("rules", rules_name.into()),
                    ("grade", calibration.grade.to_string()),
                    ("trays", calibration.tray_count.to_string()),
                    ("stated loss", format!("{:.2}%", 100.0 * calibration.stated_loss)),
                    (
                        "in play-outs",
                        format!(
                            "{:.2}% ± {:.2}",
                            100.0 * calibration.measured_loss,
                            100.0 * calibration.margin_of_error
                        ),
                    ),
                ]
            })
        });
        writeln!(output)?;
        print_table(&rows.collect_vec(), &(), format, output)?;
    }
    Ok(())
}
