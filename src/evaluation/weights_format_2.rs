//! Migrates weights of format 2, whose networks have 32 accumulator units, three outputs and no line contexts.
//!
//! The added units, output and features have zero weights, so the migrated network computes the same values.

use itertools::{Itertools, chain};

use super::ValueNetwork;
use super::features::{FEATURE_COUNT, LINE_CONTEXT_OFFSET};
use super::network::{DenseLayers, HIDDEN_SIZE};
use crate::simd::ByteRow;

pub(super) const MAGIC: &[u8] = b"blockwise weights 2\n";
pub(super) const FILE_SIZE: usize = MAGIC.len() + 2 * NETWORK_SIZE + size_of::<u32>();

const UNIT_COUNT: usize = 32;
/// The index in [`DenseLayers::output_bias`] of each output. The last one counts the breaks of the next tray too.
const OUTPUT_INDICES: [usize; 3] = [0, 1, 3];
const EMBEDDING_SIZE: usize = LINE_CONTEXT_OFFSET * UNIT_COUNT;
const DENSE_PARAMETER_COUNT: usize =
    UNIT_COUNT + (UNIT_COUNT + 1) * HIDDEN_SIZE + OUTPUT_INDICES.len() * (HIDDEN_SIZE + 1);
const NETWORK_SIZE: usize = EMBEDDING_SIZE + DENSE_PARAMETER_COUNT * size_of::<f32>();
/// The logarithm of a negligible probability.
const UNUSED_OUTPUT_BIAS: f32 = -20.0;

/// `body` is a file of [`FILE_SIZE`] bytes without its magic line.
pub(super) fn decode_networks(body: &[u8]) -> [ValueNetwork; 2] {
    std::array::from_fn(|index| decode_network(&body[index * NETWORK_SIZE..][..NETWORK_SIZE]))
}

fn decode_network(bytes: &[u8]) -> ValueNetwork {
    let (embedding_bytes, dense_bytes) = bytes.split_at(EMBEDDING_SIZE);
    let rows = embedding_bytes.chunks(UNIT_COUNT).map(|signed_bytes| {
        ByteRow(std::array::from_fn(|unit| signed_bytes.get(unit).unwrap_or(&0).wrapping_add(ByteRow::OFFSET)))
    });
    let mut layers: Box<DenseLayers> = bytemuck::zeroed_box();
    layers.output_bias.fill(UNUSED_OUTPUT_BIAS);
    let output_weights = layers.output_weights.get_disjoint_mut(OUTPUT_INDICES).expect("the indices are distinct");
    let parameters = chain!(
        &mut layers.accumulator_bias[..UNIT_COUNT],
        layers.hidden_weights[..UNIT_COUNT].as_flattened_mut(),
        &mut layers.hidden_bias,
        output_weights.into_iter().flatten(),
        layers.output_bias.get_disjoint_mut(OUTPUT_INDICES).expect("the indices are distinct"),
    );
    for (parameter, bytes) in parameters.zip(dense_bytes.as_chunks().0) {
        *parameter = f32::from_le_bytes(*bytes);
    }
    let embedding = rows.pad_using(FEATURE_COUNT, |_| ByteRow([ByteRow::OFFSET; _])).collect();
    ValueNetwork { embedding, dense_layers: layers }
}
