//! What a scene holds its takes to.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Score;

pub const LIMIT: RangeInclusive<f32> = 0.0..=1e9;

/// The worst value that some scores may have, each score at most once. In a file it is a map from their keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Limits(pub Vec<(Score, f32)>);

impl Limits {
    pub fn of(&self, score: Score) -> Option<f32> {
        self.0.iter().find(|limit| limit.0 == score).map(|limit| limit.1)
    }
}

impl Serialize for Limits {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(score, value)| (score.key(), value)))
    }
}

impl<'de> Deserialize<'de> for Limits {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Limits {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map such as {\"snaps\": 0.0}")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(score) = map.next_key_seed(NewScore(&self))? {
            let value = map.next_value()?;
            if !LIMIT.contains(&value) {
                return Err(Error::custom(format!(
                    "the limit on `{}` is {value}, and must be from 0 to 1e9",
                    score.key()
                )));
            }
            self.0.push((score, value));
        }
        Ok(self)
    }
}

/// Reads the key of a score that has no limit yet.
struct NewScore<'a>(&'a Limits);

impl<'de> DeserializeSeed<'de> for NewScore<'_> {
    type Value = Score;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Score, D::Error> {
        let key = String::deserialize(input)?;
        let score = Score::ALL.into_iter().find(|score| score.key() == key);
        let score = score.ok_or_else(|| Error::unknown_field(&key, Score::KEYS))?;
        self.0.of(score).map_or(Ok(score), |_| Err(Error::duplicate_field(score.key())))
    }
}
