//! Weight files, and the ones built into the program.
//!
//! `docs/training.md` describes the format.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use bytemuck::Pod;

use super::linear::Linear;
use super::net::{Head, Net, shape, version_1, version_2};
use crate::rules::Rule;

const MAGIC: &[u8] = b"filotto weights\n";
const VERSION: u16 = 3;
const RULE_BYTES: usize = 16;
const SHAPE_BYTES: usize = 96;
/// Far beyond any real file, so that a wrong one is not read whole.
const MAX_BYTES: u64 = 16 << 20;

static LOADED: [OnceLock<Arc<Weights>>; Rule::ALL.len()] = [const { OnceLock::new() }; Rule::ALL.len()];

/// The evaluation of one rule.
pub(crate) struct Weights {
    pub rule: Rule,
    pub linear: Box<Linear>,
    pub net: Option<Box<Net>>,
}

/// A file that does not hold usable weights.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The file could not be read.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    /// It is some other kind of file.
    #[error("not a Filotto weights file")]
    NotWeights,
    /// A later release wrote it.
    #[error("weights of version {0} need a newer Filotto")]
    Version(u16),
    /// It was cut short or altered.
    #[error("the weights file is damaged")]
    Damaged,
    /// Its net has a shape, named here, that this build does not compute.
    #[error("these weights are for a net of another shape: {0}")]
    Shape(String),
}

impl Weights {
    /// The weights that ship for a rule. The site's worker has supplied them before any job that needs them.
    #[cfg(filotto_site)]
    pub fn built_in(rule: Rule) -> Arc<Self> {
        LOADED[rule.family() as usize].get().expect("the worker supplies the weights").clone()
    }

    /// The weights that ship for a rule.
    #[cfg(not(filotto_site))]
    pub fn built_in(rule: Rule) -> Arc<Self> {
        let bytes: &[u8] = match rule {
            Rule::Freestyle => include_bytes!("../../weights/freestyle.bin"),
            Rule::Standard => include_bytes!("../../weights/standard.bin"),
            Rule::Caro | Rule::CaroOverline => include_bytes!("../../weights/caro.bin"),
            Rule::Renju => include_bytes!("../../weights/renju.bin"),
            Rule::Pente | Rule::PenteTournament | Rule::GPente => include_bytes!("../../weights/pente.bin"),
            Rule::Repensi => include_bytes!("../../weights/repensi.bin"),
        };
        let decode = || Arc::new(Self::decode(bytes).expect("a test reads every built-in file"));
        LOADED[rule.family() as usize].get_or_init(decode).clone()
    }

    #[cfg(any(test, feature = "cli"))]
    pub fn untrained(rule: Rule) -> Self {
        Self { rule, linear: Linear::untrained(), net: None }
    }

    /// Whether these weights were trained for this rule or its close variant.
    pub fn suit(&self, rule: Rule) -> bool {
        self.rule.family() == rule.family()
    }

    pub fn load(path: &Path) -> Result<Self, WeightsError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Self::decode(&bytes)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, WeightsError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(WeightsError::NotWeights)?;
        let (&version, rest) = rest.split_first_chunk().ok_or(WeightsError::Damaged)?;
        let version = u16::from_le_bytes(version);
        if !(1..=VERSION).contains(&version) {
            return Err(WeightsError::Version(version));
        }
        let is_whole = |(checked, &sum): (&[u8], _)| crc32fast::hash(checked) == u32::from_le_bytes(sum);
        let body = rest.split_last_chunk::<4>().filter(|_| bytes.split_last_chunk().is_some_and(is_whole));
        let (rule, mut body) = body.and_then(|(body, _)| read_name(body, RULE_BYTES)).ok_or(WeightsError::Damaged)?;
        if version > 1 {
            let (shape, rest) = read_name(body, SHAPE_BYTES).ok_or(WeightsError::Damaged)?;
            let known = if version == 2 { version_2::SHAPE } else { &shape::name() };
            if !shape.is_empty() && shape != known {
                return Err(WeightsError::Shape(shape.escape_debug().to_string()));
            }
            body = rest;
        }
        Self::decode_body(version, rule, body).ok_or(WeightsError::Damaged)
    }

    fn decode_body(version: u16, rule: &str, body: &[u8]) -> Option<Self> {
        let (&net_bytes, body) = body.split_first_chunk()?;
        let (linear, net) = body.split_at_checked(body.len().checked_sub(u32::from_le_bytes(net_bytes) as usize)?)?;
        let net = match version {
            _ if net.is_empty() => None,
            1 => Some(read_earlier_net(net, version_1::upgraded)?),
            2 => Some(read_earlier_net(net, version_2::upgraded)?),
            _ => Some(read_net(net)?),
        };
        Some(Self { rule: rule.parse().ok()?, linear: read_words(linear)?, net })
    }

    #[cfg(any(test, feature = "cli"))]
    pub fn encode(&self) -> Vec<u8> {
        let shape = self.net.as_ref().map(|_| shape::name()).unwrap_or_default();
        let names = format!("{:RULE_BYTES$}{shape:SHAPE_BYTES$}", self.rule);
        let mut bytes = [MAGIC, &VERSION.to_le_bytes(), names.as_bytes()].concat();
        bytes.extend((self.net.as_deref().map_or(0, size_of_val) as u32).to_le_bytes());
        bytes.extend(write_words(&*self.linear));
        if let Some(net) = &self.net {
            let mut packed: Box<Net> = bytemuck::zeroed_box();
            packed.rows.copy_from_slice(&net.rows);
            packed.pack();
            bytes.extend(bytemuck::bytes_of(&packed.rows));
            bytes.extend(write_words(&net.heads));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// Takes the file that other builds hold, so that the site can fetch a rule's weights only when it is played.
///
/// # Errors
/// If it is no sound weights file.
#[cfg(filotto_site)]
pub fn supply_weights(bytes: &[u8]) -> Result<(), WeightsError> {
    let weights = Weights::decode(bytes)?;
    LOADED[weights.rule.family() as usize].get_or_init(|| Arc::new(weights));
    Ok(())
}

/// A name that is padded with spaces, and the bytes after it.
fn read_name(bytes: &[u8], length: usize) -> Option<(&str, &[u8])> {
    let (name, rest) = bytes.split_at_checked(length)?;
    Some((str::from_utf8(name).ok()?.trim_end(), rest))
}

fn read_net(bytes: &[u8]) -> Option<Box<Net>> {
    let mut net: Box<Net> = bytemuck::zeroed_box();
    let (rows, heads) = bytes.split_at_checked(size_of_val(&net.rows))?;
    bytemuck::bytes_of_mut(&mut net.rows).copy_from_slice(rows);
    net.unpack();
    net.heads.copy_from_slice(&*read_words::<[Head; 2]>(heads)?);
    Some(net)
}

fn read_earlier_net<Rows: Pod, Heads: Pod>(bytes: &[u8], upgraded: fn(&Rows, &Heads) -> Box<Net>) -> Option<Box<Net>> {
    let (rows, heads) = bytes.split_at_checked(size_of::<Rows>())?;
    Some(upgraded(bytemuck::from_bytes(rows), &*read_words(heads)?))
}

/// Reads a value that is made of `i16` alone.
fn read_words<T: Pod>(bytes: &[u8]) -> Option<Box<T>> {
    (bytes.len() == size_of::<T>()).then(|| {
        let mut value: Box<T> = bytemuck::zeroed_box();
        let words: &mut [i16] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut *value));
        words.iter_mut().zip(bytes.as_chunks().0).for_each(|(word, &bytes)| *word = i16::from_le_bytes(bytes));
        value
    })
}

#[cfg(any(test, feature = "cli"))]
fn write_words<T: Pod>(value: &T) -> impl Iterator<Item = u8> {
    bytemuck::cast_slice::<T, i16>(std::slice::from_ref(value)).iter().flat_map(|word| word.to_le_bytes())
}
