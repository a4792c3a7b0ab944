//! The weights file: a magic line padded to 64 bytes, the embedding of each network, the dense layers of each in
//! little-endian order, and a CRC-32 of all preceding bytes.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use super::features::FEATURE_COUNT;
use super::network::DenseLayers;
use super::{Objective, ValueNetwork, weights_format_2};
use crate::simd::ByteRow;

const MAGIC: &[u8] = b"blockwise weights 3\n";
/// Aligns the embeddings, so that the embedded ones are used in place.
const HEADER_SIZE: usize = size_of::<ByteRow>();
const EMBEDDING_SIZE: usize = FEATURE_COUNT * size_of::<ByteRow>();
const DENSE_OFFSET: usize = HEADER_SIZE + 2 * EMBEDDING_SIZE;
const MAX_DENSE_WEIGHT: f32 = 1e6;

#[repr(C, align(64))]
struct AlignedBytes<Bytes: ?Sized>(Bytes);

static EMBEDDED_FILE: &AlignedBytes<[u8]> = &AlignedBytes(*include_bytes!("../../assets/master.weights"));

/// The reason why bytes are not a valid weights file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// The first line is not that of weights format 2 or 3.
    #[error("not a Blockwise weights file of format 2 or 3")]
    InvalidMagic,
    /// The size, the checksum or a value is invalid.
    #[error("the weights are corrupt: the size, the checksum or a value is invalid")]
    Corrupt,
}

/// A shared handle to weights. The default is the embedded weights.
#[derive(Clone, Debug, Default)]
pub struct WeightsSource(Option<Arc<Weights>>);

impl WeightsSource {
    /// Returns the weights.
    pub fn weights(&self) -> &Weights {
        static EMBEDDED_WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
            Weights::decode_networks(&EMBEDDED_FILE.0, |bytes| Cow::Borrowed(bytemuck::cast_slice(bytes)))
        });
        self.0.as_deref().unwrap_or_else(|| &EMBEDDED_WEIGHTS)
    }

    /// Returns whether this handle refers to the embedded weights.
    pub fn is_embedded(&self) -> bool {
        self.0.is_none()
    }
}

impl From<Weights> for WeightsSource {
    fn from(weights: Weights) -> Self {
        Self(Some(Arc::new(weights)))
    }
}

/// One value network for each [`Objective`].
#[derive(Clone, Debug)]
pub struct Weights([ValueNetwork; 2]);

impl Weights {
    /// The size in bytes of a weights file of the current format, which is the largest.
    pub const FILE_SIZE: usize = DENSE_OFFSET + 2 * size_of::<DenseLayers>() + size_of::<u32>();

    /// Returns the network for `objective`.
    pub fn network(&self, objective: Objective) -> &ValueNetwork {
        &self.0[objective as usize]
    }

    /// Replaces the network for `objective`.
    pub fn set_network(&mut self, objective: Objective, network: ValueNetwork) {
        self.0[objective as usize] = network;
    }

    /// Encodes a weights file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.resize(HEADER_SIZE, 0);
        for network in &self.0 {
            bytes.extend_from_slice(bytemuck::cast_slice(&network.embedding));
        }
        for network in &self.0 {
            let parameters: &[f32] = bytemuck::cast_slice(std::slice::from_ref(&*network.dense_layers));
            bytes.extend(parameters.iter().flat_map(|parameter| parameter.to_le_bytes()));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Decodes a weights file of format 2 or 3.
    ///
    /// # Errors
    /// Fails if `bytes` has another format or is corrupt.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let mut weights = if bytes.starts_with(MAGIC) {
            verify_checksum(bytes, Self::FILE_SIZE)?;
            Self::decode_networks(bytes, |bytes| Cow::Owned(bytemuck::pod_collect_to_vec(bytes)))
        } else {
            let body = bytes.strip_prefix(weights_format_2::MAGIC).ok_or(WeightsError::InvalidMagic)?;
            verify_checksum(bytes, weights_format_2::FILE_SIZE)?;
            Self(weights_format_2::decode_networks(body))
        };
        let mut parameters = weights.0.iter_mut().flat_map(|network| network.dense_layers.parameters_mut());
        let is_in_range = parameters.all(|parameter| parameter.abs() < MAX_DENSE_WEIGHT);
        is_in_range.then_some(weights).ok_or(WeightsError::Corrupt)
    }

    fn decode_networks<'a>(file: &'a [u8], decode_embedding: fn(&'a [u8]) -> Cow<'static, [ByteRow]>) -> Self {
        Self(std::array::from_fn(|index| {
            let mut dense_layers: Box<DenseLayers> = bytemuck::zeroed_box();
            let encoded = file[DENSE_OFFSET + index * size_of::<DenseLayers>()..].as_chunks().0;
            for (parameter, bytes) in dense_layers.parameters_mut().iter_mut().zip(encoded) {
                *parameter = f32::from_le_bytes(*bytes);
            }
            let embedding = decode_embedding(&file[HEADER_SIZE + index * EMBEDDING_SIZE..][..EMBEDDING_SIZE]);
            ValueNetwork { embedding, dense_layers }
        }))
    }
}

fn verify_checksum(bytes: &[u8], file_size: usize) -> Result<(), WeightsError> {
    let (content, checksum) = bytes.split_last_chunk().ok_or(WeightsError::Corrupt)?;
    let is_intact = bytes.len() == file_size && crc32fast::hash(content) == u32::from_le_bytes(*checksum);
    is_intact.then_some(()).ok_or(WeightsError::Corrupt)
}
