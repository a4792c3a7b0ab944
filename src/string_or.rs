//! Deserializes a value that a file gives either as a string or as a container.
//!
//! An untagged enum would replace the format's own errors, and lose the line of an invalid key with them.

use std::fmt::{self, Display};

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserialize, Deserializer, Unexpected};

/// The kind of container that is accepted in place of a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StringOr {
    /// An array.
    Array,
    /// A TOML table or a JSON object.
    Map,
}

impl StringOr {
    /// Passes a string to `parse_string`, and deserializes a container as `T`. `expected` describes both forms.
    ///
    /// # Errors
    /// Fails if the value has another type or is invalid.
    pub fn deserialize_value<'de, T: Deserialize<'de>, D: Deserializer<'de>, E: Display>(
        self,
        deserializer: D,
        expected: &'static str,
        parse_string: fn(&str) -> Result<T, E>,
    ) -> Result<T, D::Error> {
        deserializer.deserialize_any(StringOrVisitor { container: self, expected, parse_string })
    }
}

struct StringOrVisitor<T, E> {
    container: StringOr,
    expected: &'static str,
    parse_string: fn(&str) -> Result<T, E>,
}

impl<'de, T: Deserialize<'de>, E: Display> de::Visitor<'de> for StringOrVisitor<T, E> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.expected)
    }

    fn visit_str<F: de::Error>(self, text: &str) -> Result<T, F> {
        (self.parse_string)(text).map_err(F::custom)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, elements: A) -> Result<T, A::Error> {
        match self.container {
            StringOr::Array => T::deserialize(SeqAccessDeserializer::new(elements)),
            StringOr::Map => Err(de::Error::invalid_type(Unexpected::Seq, &self)),
        }
    }

    fn visit_map<A: de::MapAccess<'de>>(self, entries: A) -> Result<T, A::Error> {
        match self.container {
            StringOr::Array => Err(de::Error::invalid_type(Unexpected::Map, &self)),
            StringOr::Map => T::deserialize(MapAccessDeserializer::new(entries)),
        }
    }
}
