//! Draws the review.

use blockwise::analysis::{Grade, Review, TrayEvaluation, TrayReplay};
use blockwise::game::ColorMap;
use itertools::{Itertools, chain};
use ratatui::layout::{Offset, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use strum::VariantArray;

use super::ReviewPage;
use super::top_mistakes::draw_top_mistakes;
use crate::text::analysis::{format_best_plan_reason, format_loss_summary, format_risk_label};
use crate::text::chart::scale_risk_logarithmically;
use crate::tui::widgets::layout::{
    GUTTER_WIDTH, ScreenLayout, split_columns, split_evenly, split_rows, take_last_rows, take_rows,
};
use crate::tui::widgets::storyboard::StoryboardWidget;
use crate::tui::widgets::thumbnail::THUMBNAIL_HEIGHT;
use crate::tui::widgets::{HitRegion, RenderContext};

const AXIS_WIDTH: u16 = 6;

pub(super) fn draw_review(render: &mut RenderContext, layout: &ScreenLayout, review: &Review, page: ReviewPage) {
    let progress = (!review.is_complete())
        .then(|| format!("graded {} of {} trays…", review.evaluated_count(), review.tray_count()).dim());
    render.draw_title(layout, "Review", Vec::from_iter(progress));
    let mut area = render.draw_panel(layout, layout.body);
    if review.tray_count() == 0 {
        return render.draw_rows(area, vec!["No tray is finished yet.".into()]);
    }
    let loss_summary = review.loss_analysis().map(|analysis| format_loss_summary(analysis).dim().into());
    let lines = chain([format_summary(render, review)], loss_summary).collect();
    render.draw_text_block(&mut area, lines);
    take_rows(&mut area, layout.spacing);
    let (tray_index, tray) = match page {
        ReviewPage::TopMistakes(rank) => {
            take_rows(&mut area, 1 - layout.spacing.min(1));
            return draw_top_mistakes(render, layout, area, review, &review.rank_mistakes(), rank);
        }
        ReviewPage::Trays(tray_index) => (tray_index, review.replay_tray(tray_index)),
    };
    let Some(tray) = tray else { return };
    let thumbnail_size = (area.width.saturating_sub(5) / 48).min(area.height / 10).max(1);
    let comparison_area = take_last_rows(&mut area, 4 * thumbnail_size + 4 + layout.spacing);
    let verdict_area = take_last_rows(&mut area, 2 + layout.spacing);
    draw_risk_graph(render, area, review, tray_index);
    let evaluation = review.evaluation(tray_index);
    let grade = evaluation.map_or_default(|evaluation| render.format_grade(evaluation, &tray.end));
    let grade = grade.into_iter().flat_map(|line| chain([" ".into()], line.spans));
    let reason =
        evaluation.filter(|evaluation| !evaluation.is_acceptable()).and_then(|evaluation| evaluation.reasons.first());
    let reason = reason.map(|&reason| format!(" {}", format_best_plan_reason(reason)).into());
    let verdict = chain!([format!("Tray {}", tray_index + 1).bold()], grade, reason).collect();
    render.draw_paragraph(verdict_area, vec![verdict]);
    draw_comparison(render, layout, comparison_area, tray, evaluation);
}

fn format_summary(render: &RenderContext, review: &Review) -> Line<'static> {
    let accuracy = review.compute_accuracy().map_or("–".into(), |accuracy| format!("{accuracy:.0}%"));
    let counts = Grade::VARIANTS
        .iter()
        .map(|&grade| format!("  {} {grade}", review.count_grade(grade)).fg(render.get_grade_color(grade)));
    Line::from_iter(chain([format!("Accuracy {accuracy} ").bold()], counts))
}

/// Plots the risk after each tray. If there are more trays than columns, a column shows the worst of its bucket.
fn draw_risk_graph(render: &mut RenderContext, area: Rect, review: &Review, tray_index: usize) {
    let (axis_area, plot_area) = split_columns(area, AXIS_WIDTH, 0);
    let (bars_area, marks_area) = split_rows(plot_area, plot_area.height.saturating_sub(1));
    let (tray_count, width) = (review.tray_count(), usize::from(plot_area.width.max(1)));
    let (bar_width, buckets) = ((width / tray_count).clamp(1, 16), review.aggregate_by_bucket(width));
    let selected_bucket = tray_index * buckets.len() / tray_count;
    let colors = (buckets.iter().enumerate())
        .map(
            |(index, &(_, grade))| {
                if index == selected_bucket { render.palette.accent } else { render.get_grade_color(grade) }
            },
        )
        .collect_vec();
    let heights = buckets.iter().map(|&(risk, _)| scale_risk_logarithmically(risk.into()));
    render.draw_bar_chart(bars_area, &heights.zip(colors.iter().copied()).collect_vec(), bar_width);
    let selected_offset = (selected_bucket * bar_width) as i32;
    render.metadata.cursor_position = Some(marks_area.as_position() + Offset::new(selected_offset, 0));
    let marks = buckets.iter().enumerate().map(|(index, &(_, grade))| -> Span {
        let mark = match grade {
            _ if index == selected_bucket => "▲",
            Grade::Best | Grade::Good => "",
            Grade::Inaccuracy => "·",
            Grade::Mistake => "?",
            Grade::Blunder => "!",
        };
        format!("{mark:<bar_width$}").fg(colors[index]).bold()
    });
    render.draw_line(Line::from_iter(marks), marks_area);
    let labels = (0..axis_area.height).map(|row| match axis_area.height - row {
        1 => "risk",
        2 => "0.01%",
        _ if row == 0 => "100%",
        _ => "",
    });
    render.draw_rows(axis_area, labels.map(|label| label.dim().into()).collect());
    render.register_hit_region(
        Rect { width: (buckets.len() * bar_width) as u16, ..plot_area },
        HitRegion::Slider { max_value: tray_count - 1 },
    );
}

/// Draws the played moves beside the best plan, or beside the tray if no plan was better.
fn draw_comparison(
    render: &mut RenderContext,
    layout: &ScreenLayout,
    area: Rect,
    tray: TrayReplay,
    evaluation: Option<&TrayEvaluation>,
) {
    let TrayReplay { start, end, moves, .. } = tray;

    let draw_plan = |render: &mut RenderContext, mut area: Rect, title: String, storyboard: StoryboardWidget| {
        render.draw_heading(&mut area, &title, "");
        take_rows(&mut area, layout.spacing);
        storyboard.draw_storyboard(render, &mut area, 0);
    };
    let [played_area, mut best_area] = split_evenly(area, GUTTER_WIDTH + layout.spacing);
    let blocked_board = (!end.is_tray_empty()).then_some(end.board);
    let outcome = match evaluation {
        _ if blocked_board.is_some() => "stuck".into(),
        Some(evaluation) => format_risk_label(evaluation.risk),
        None => "…".into(),
    };
    let played = StoryboardWidget { moves: &moves, blocked_board, ..Default::default() };
    draw_plan(render, played_area, format!("Yours: {outcome}"), played);
    match evaluation.filter(|evaluation| !evaluation.is_unsolvable && evaluation.grade() > Grade::Best) {
        Some(TrayEvaluation { best_moves, best_risk, .. }) => {
            let best = StoryboardWidget { moves: best_moves, ..Default::default() };
            draw_plan(render, best_area, format!("Better: {}", format_risk_label(*best_risk)), best);
        }
        None => {
            render.draw_heading(&mut best_area, "The tray", "");
            let cell_size =
                render.fit_cell_size((best_area.width / 17).min(best_area.height / THUMBNAIL_HEIGHT)).max(1);
            for (shape, area) in start.tray.into_iter().zip(split_evenly::<3>(best_area, 1)) {
                shape.inspect(|&shape| render.draw_shape(area, shape, ColorMap::shape_color(shape), cell_size));
            }
        }
    }
}
