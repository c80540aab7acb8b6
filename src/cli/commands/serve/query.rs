//! The fields after the `?` of an address.

use percent_encoding::percent_decode_str;

pub struct Query(Vec<(String, String)>);

impl Query {
    pub fn parse(text: &str) -> Self {
        let decode =
            |part: &str| percent_decode_str(&part.replace('+', " ")).decode_utf8_lossy().into_owned();
        let fields = text.split('&').filter_map(|field| field.split_once('='));
        Self(fields.map(|(name, value)| (decode(name), decode(value))).collect())
    }

    /// A field that is left empty is not there.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        let fields = self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        fields.filter(|(_, value)| !value.is_empty())
    }

    pub fn get(&self, wanted: &str) -> Option<&str> {
        self.fields().find(|(name, _)| *name == wanted).map(|(_, value)| value)
    }
}
