//! `blockwise lab --study supply`.

use std::io::{self, Write};

use anyhow::Result;
use blockwise::bot::BotKind;
use blockwise::engine::Supply;
use blockwise::evaluation::WeightsSource;
use blockwise::simulation::{BotResults, SupplyExperiment, SupplyReport};
use blockwise::{Rules, Simulator};
use itertools::{Itertools, chain, iproduct};

use super::LabArgs;
use crate::cli::options::load_rules;
use crate::cli::printing::make_progress_bar;
use crate::cli::table::{Format, Row, print_table};
use crate::text::chart::render_bars;

const CURVE_WIDTH: usize = 48;
const DEFAULT_GAME_COUNT: u32 = 80;

pub fn report_supplies(args: &LabArgs, weights: &WeightsSource, output: &mut dyn Write) -> Result<()> {
    let rule_sets = load_rule_sets(args)?;
    let bots = args.list_bots(&[BotKind::Greedy, BotKind::Planner], weights).into_iter().map(|bot| {
        let has_short_games = matches!(bot.kind, BotKind::Random | BotKind::Greedy);
        (bot, args.game_count.unwrap_or(if has_short_games { 2 * DEFAULT_GAME_COUNT } else { DEFAULT_GAME_COUNT }))
    });
    let experiment = SupplyExperiment { bots: bots.collect(), first_seed: args.first_seed };
    let games_per_rule_set: u64 = experiment.bots.iter().map(|&(_, game_count)| u64::from(game_count)).sum();
    let progress = make_progress_bar(rule_sets.len() as u64 * games_per_rule_set, "games");
    let move_limit = args.move_limit.unwrap_or(Simulator::new(Rules::classic()).move_limit);
    let revive_count = args.revive_count.unwrap_or(0);
    let reports = rule_sets.iter().map(|(name, rules)| {
        experiment
            .run_experiment(name, Simulator { move_limit, revive_count, ..Simulator::new(rules) }, || progress.inc(1))
    });
    let reports: Vec<SupplyReport> = reports.try_collect()?;
    drop(progress);
    Ok(print_supply_reports(&reports, move_limit, args.format, output)?)
}

/// Returns each rule set to compare, with its name in the report.
fn load_rule_sets(args: &LabArgs) -> Result<Vec<(String, Rules)>> {
    let rule_sets: Vec<Rules> = chain(&args.files, &args.rules).map(|path| load_rules(path)).try_collect()?;
    let apply_to_classic = |supply: Supply| (supply.name().into(), Rules::classic().with_supply(supply));
    let apply_supply = |(rules, supply): (&Rules, &Supply)| {
        (format!("{} {}", rules.name, supply.name()), rules.with_supply(supply.clone()))
    };
    Ok(match (&rule_sets[..], &args.supplies[..]) {
        ([], []) => (1..=7).map(|version| format!("v{version}").parse().map(apply_to_classic)).try_collect()?,
        ([], supplies) => supplies.iter().cloned().map(apply_to_classic).collect(),
        (_, []) => rule_sets.into_iter().map(|rules| (rules.name.clone(), rules)).collect(),
        (rule_sets, supplies) => iproduct!(rule_sets, supplies).map(apply_supply).collect(),
    })
}

fn print_supply_reports(
    reports: &[SupplyReport],
    move_limit: u32,
    format: Format,
    output: &mut dyn Write,
) -> io::Result<()> {
    let iter_results = || reports.iter().flat_map(|report| report.bots.iter().map(move |results| (report, results)));
    if matches!(format, Format::Csv | Format::Json) {
        let rows = iter_results()
            .map(|(report, results)| [make_bot_row(report, results), make_verdict_row(report).split_off(1)].concat());
        return print_table(&rows.collect_vec(), &reports, format, output);
    }
    let bot_rows = iter_results().map(|(report, results)| make_bot_row(report, results)).collect_vec();
    print_table(&bot_rows, &reports, format, output)?;
    writeln!(output)?;
    print_table(&reports.iter().map(make_verdict_row).collect_vec(), &reports, format, output)?;
    let fence = if format == Format::Markdown { "```\n" } else { "" };
    writeln!(output, "\n{fence}Games still alive, from move 10 to move {move_limit} on a logarithmic scale")?;
    for (report, results) in iter_results() {
        let curve = render_survival_curve(&results.game_lengths, move_limit);
        writeln!(output, "{:<16} {:<8} |{curve}|", report.name, results.bot)?;
    }
    write!(output, "{fence}")
}

fn make_bot_row(report: &SupplyReport, BotResults { bot, summary, .. }: &BotResults) -> Row {
    vec![
        ("rule", report.name.clone()),
        ("bot", bot.to_string()),
        ("games", summary.game_count.to_string()),
        ("capped", summary.limit_reached_count.to_string()),
        ("median moves", format!("{:.0}", summary.move_count.median)),
        ("mean moves", format!("{:.0}", summary.move_count.mean)),
        ("95% ±", format!("{:.0}", summary.move_count.margin_of_error())),
        ("trays", format!("{:.0}", summary.tray_count.median)),
        ("points", format!("{:.0}", summary.score.median)),
    ]
}

fn make_verdict_row(report: &SupplyReport) -> Row {
    vec![
        ("rule", report.name.clone()),
        ("skill gap", report.skill_gap.map_or_default(|skill_gap| format!("{skill_gap:.1}"))),
        ("deal p95 ms", format!("{:.4}", report.deal_p95_micros / 1e3)),
        ("fallback %", format!("{:.2}", 100.0 * report.fallback_fraction)),
        ("verdict", report.verdict.to_string()),
    ]
}

fn render_survival_curve(game_lengths: &[u32], move_limit: u32) -> String {
    let compute_surviving_fraction = |column: usize| {
        let exponent = column as f64 / (CURVE_WIDTH - 1) as f64;
        let move_count = (10.0 * (f64::from(move_limit) / 10.0).powf(exponent)).round();
        game_lengths.iter().filter(|&&length| f64::from(length) >= move_count).count() as f64
            / game_lengths.len() as f64
    };
    render_bars(&(0..CURVE_WIDTH).map(compute_surviving_fraction).collect_vec(), 1).concat()
}
