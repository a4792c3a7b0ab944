//! The JSON output of `solve`. The serialized field names are stable keys, which docs/SOLVER.md specifies.
//!
//! `serde_json` escapes each key at run time, so its output takes half the time of a search on a crowded board.
//! The derive macro used here does that at compile time.

use std::io::{self, Write};

use blockwise::Position;
use blockwise::analysis::EvaluatedPlan;
use blockwise::engine::{Grid, MoveResult};
use blockwise::formats::report::ReasonReport;
use blockwise::screenshot::ScreenshotReading;
use simd_json_derive::Serialize;

/// The output for one position. Its JSON object has the keys of all three fields.
pub struct SolutionJson {
    pub best_plan: PlanJson,
    pub details: DetailsJson,
    pub screenshot: Option<ScreenshotJson>,
}

impl SolutionJson {
    /// Appends the object and a line feed to `output`.
    pub fn append_line(&self, output: &mut Vec<u8>) -> io::Result<()> {
        self.best_plan.json_write(output)?;
        extend_object(output, &self.details)?;
        if let Some(screenshot) = &self.screenshot {
            extend_object(output, screenshot)?;
        }
        writeln!(output)
    }
}

/// Adds the keys of `object` to the object that ends `output`. Both must have a key.
fn extend_object(output: &mut Vec<u8>, object: &impl Serialize) -> io::Result<()> {
    output.pop();
    let brace_index = output.len();
    object.json_write(output)?;
    output[brace_index] = b',';
    Ok(())
}

#[derive(Serialize)]
pub struct PlanJson {
    #[simd_json(rename = "placed")]
    placed_count: usize,
    moves: Vec<MoveJson>,
    board: GridJson,
    value: SerdeJson<f64>,
    #[simd_json(skip_serializing_if = "Option::is_none")]
    risk: Option<SerdeJson<f64>>,
    points: u64,
}

impl PlanJson {
    /// `value` is the heuristic's value of `plan`.
    pub fn new(plan: &EvaluatedPlan, value: f64) -> Self {
        Self {
            placed_count: plan.moves.len(),
            moves: plan.moves.iter().map(MoveJson::new).collect(),
            board: GridJson(plan.board.into()),
            value: SerdeJson(value),
            risk: plan.risk.map(SerdeJson),
            points: plan.sum_points(),
        }
    }
}

#[derive(Serialize)]
struct MoveJson {
    #[simd_json(rename = "piece")]
    slot: SmallInteger,
    row: SmallInteger,
    #[simd_json(rename = "col")]
    column: SmallInteger,
    #[simd_json(rename = "lines")]
    line_count: SmallInteger,
    shape: GridJson,
}

impl MoveJson {
    fn new(&MoveResult { placement, lines, .. }: &MoveResult) -> Self {
        Self {
            slot: SmallInteger(placement.slot),
            row: SmallInteger(placement.origin.row()),
            column: SmallInteger(placement.origin.column()),
            line_count: SmallInteger(lines.count_lines() as u8),
            shape: GridJson(placement.shape.into()),
        }
    }
}

#[derive(Serialize)]
pub struct DetailsJson {
    /// Whether the search covered every plan.
    #[simd_json(rename = "exact")]
    pub is_exhaustive: bool,
    /// All plans, best first, if several were requested.
    #[simd_json(skip_serializing_if = "Option::is_none")]
    pub plans: Option<Vec<PlanJson>>,
    /// The reasons for the best plan, if the bot is `master`.
    #[simd_json(skip_serializing_if = "Option::is_none")]
    pub reasons: Option<SerdeJson<Vec<ReasonReport>>>,
}

#[derive(Serialize)]
pub struct ScreenshotJson {
    /// The position that was read, with its pieces in consecutive slots.
    position: SerdeJson<Position>,
    /// The zero-based slot in the image of each piece of `position`.
    slots: Vec<u8>,
    #[simd_json(rename = "uncertain")]
    uncertain_parts: Vec<String>,
}

impl ScreenshotJson {
    pub fn new(reading: &ScreenshotReading) -> Self {
        Self {
            position: SerdeJson(reading.to_compact_position()),
            slots: reading.position.pieces().iter().map(|piece| piece.slot).collect(),
            uncertain_parts: reading.list_uncertain_parts(),
        }
    }
}

/// A board or a shape in the notation, which has no character to escape.
struct GridJson(Grid);

impl Serialize for GridJson {
    fn json_write<W: Write>(&self, writer: &mut W) -> io::Result<()> {
        writer.write_all(b"\"")?;
        self.0.write_ascii(|text| writer.write_all(text))?;
        writer.write_all(b"\"")
    }
}

/// An integer that usually has one digit. A write of constant length needs no call to `memcpy`.
struct SmallInteger(u8);

impl Serialize for SmallInteger {
    #[inline(always)]
    fn json_write<W: Write>(&self, writer: &mut W) -> io::Result<()> {
        if self.0 < 10 { writer.write_all(&[b'0' + self.0]) } else { self.0.json_write(writer) }
    }
}

/// A value that is written as in the output of the other commands.
pub struct SerdeJson<T>(pub T);

impl<T: serde::Serialize> Serialize for SerdeJson<T> {
    fn json_write<W: Write>(&self, writer: &mut W) -> io::Result<()> {
        Ok(serde_json::to_writer(writer, &self.0)?)
    }
}
