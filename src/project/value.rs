//! YAML, TOML and JSON as one kind of tree, read as leniently as generators read it.

mod yaml;

use crate::util::lines::line_at;

/// Every scalar is text, as generators cast `"true"` and `"3"`. Keys ignore case, as Hugo's do.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Text(String),
    List(Vec<Value>),
    /// In the file's order. Of a doubled key the last counts.
    Table(Vec<(String, Value)>),
}

static NULL: Value = Value::Null;

impl Value {
    /// [`Value::Null`] if there is no such key, so that calls can be chained.
    pub fn get(&self, key: &str) -> &Self {
        let mut entries = self.entries().iter().rev();
        let found = entries.find(|(own, _)| own.eq_ignore_ascii_case(key));
        found.map_or(&NULL, |(_, value)| value)
    }

    /// The value of the first of `keys` that has one.
    pub fn first(&self, keys: &[&str]) -> &Self {
        let mut values = keys.iter().map(|key| self.get(key));
        values.find(|value| value.is_set()).unwrap_or(&NULL)
    }

    pub fn is_set(&self) -> bool {
        *self != Self::Null
    }

    /// Trimmed, and never empty.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text.trim()).filter(|text| !text.is_empty()),
            _ => None,
        }
    }

    /// By the spellings of YAML 1.1 and of Go.
    pub fn flag(&self) -> Option<bool> {
        match self.text()?.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "t" | "y" | "1" => Some(true),
            "false" | "no" | "off" | "f" | "n" | "0" => Some(false),
            _ => None,
        }
    }

    pub fn is_true(&self) -> bool {
        self.flag() == Some(true)
    }

    pub fn is_false(&self) -> bool {
        self.flag() == Some(false)
    }

    pub fn number(&self) -> Option<f64> {
        self.text()?.parse().ok().filter(|it: &f64| it.is_finite())
    }

    /// A single value counts as a list of one.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Null => &[],
            Self::List(items) => items,
            single => std::slice::from_ref(single),
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.items().iter().filter_map(Self::text)
    }

    pub fn entries(&self) -> &[(String, Self)] {
        match self {
            Self::Table(entries) => entries,
            _ => &[],
        }
    }

    /// This value under `key`, in a new table.
    pub fn under(self, key: &str) -> Self {
        Self::Table(vec![(key.to_owned(), self)])
    }

    /// This value, with what only `lower` has filled in at every level of tables.
    pub fn over(self, lower: &Self) -> Self {
        match (self, lower) {
            (Self::Null, _) => lower.clone(),
            (Self::Table(upper), Self::Table(below)) => {
                let mut entries = below.clone();
                let places = below.iter().zip(0..);
                let places: foldhash::HashMap<String, usize> =
                    (places.map(|((key, _), at)| (key.to_ascii_lowercase(), at))).collect();
                for (key, value) in upper {
                    match places.get(&key.to_ascii_lowercase()) {
                        Some(&at) => entries[at].1 = value.over(&below[at].1),
                        None => entries.push((key, value)),
                    }
                }
                Self::Table(entries)
            }
            (upper, _) => upper,
        }
    }

    fn of_toml(value: toml::Value) -> Self {
        match value {
            toml::Value::String(text) => Self::Text(text),
            toml::Value::Array(items) => Self::List(items.into_iter().map(Self::of_toml).collect()),
            toml::Value::Table(table) => {
                let entry = |(key, value)| (key, Self::of_toml(value));
                Self::Table(table.into_iter().map(entry).collect())
            }
            toml::Value::Datetime(date) => Self::Text(date.to_string()),
            scalar => Self::Text(scalar.to_string()),
        }
    }

    pub fn of_json(value: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match value {
            Json::Null => Self::Null,
            Json::String(text) => Self::Text(text),
            Json::Array(items) => Self::List(items.into_iter().map(Self::of_json).collect()),
            Json::Object(table) => {
                let entry = |(key, value)| (key, Self::of_json(value));
                Self::Table(table.into_iter().map(entry).collect())
            }
            scalar => Self::Text(scalar.to_string()),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Yaml,
    Toml,
    Json,
}

/// Why a text does not parse.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SyntaxError {
    /// Counted from 1.
    pub line: usize,
    pub cause: String,
}

impl SyntaxError {
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self { line, cause }
    }

    pub fn of_json(error: &serde_json::Error) -> Self {
        Self::of_message(error.line(), &error.to_string())
    }

    /// A parser's message ends in the place, which is said apart.
    fn of_message(line: usize, message: &str) -> Self {
        Self::new(line, message.split(" at line ").next().unwrap_or_default())
    }
}

impl Format {
    pub fn of_file(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "yaml" | "yml" => Some(Self::Yaml),
            "toml" => Some(Self::Toml),
            "json" => Some(Self::Json),
            _ => None,
        }
    }

    pub fn parse(self, text: &str) -> Result<Value, SyntaxError> {
        match self {
            Self::Yaml => yaml::parse(text),
            Self::Json if text.trim().is_empty() => Ok(Value::Null),
            Self::Json => (serde_json::from_str(text).map(Value::of_json))
                .map_err(|error| SyntaxError::of_json(&error)),
            Self::Toml => match text.parse() {
                Ok(table) => Ok(Value::of_toml(toml::Value::Table(table))),
                Err(error) => {
                    let start = toml::de::Error::span(&error).map_or(0, |span| span.start);
                    Err(SyntaxError::new(line_at(text, start), error.message()))
                }
            },
        }
    }
}

/// The tables that give a page its keys, each with its file. The page's own is first, and the
/// first that has a key wins.
pub struct Layers<'l>(pub Vec<(&'l str, &'l Value)>);

impl<'l> Layers<'l> {
    pub fn of(file: &'l str, own: &'l Value) -> Self {
        Self(vec![(file, own)])
    }

    /// The tables in which a layer keeps keys: its top, Hugo's `params` and Zola's `extra`.
    pub fn tables(layer: &Value) -> [&Value; 3] {
        [layer, layer.get("params"), layer.get("extra")]
    }

    /// The value of the first of `keys` that has one, and its file.
    pub fn find(&self, keys: &[&str]) -> Option<(&'l str, &'l Value)> {
        self.0.iter().find_map(|&(file, layer)| {
            let mut values = Self::tables(layer).into_iter().map(|it| it.first(keys));
            Some((file, values.find(|value| value.is_set())?))
        })
    }

    pub fn get(&self, keys: &[&str]) -> &'l Value {
        self.find(keys).map_or(&NULL, |(_, value)| value)
    }

    /// The page's own table.
    pub fn own(&self) -> &'l Value {
        self.0.first().map_or(&NULL, |(_, own)| own)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_three_formats_give_one_tree() {
        let yaml = "a: {B: [1, x]}\nc: true\nd: 2024-03-05\n";
        let toml = "a.B = [1, 'x']\nc = true\nd = 2024-03-05";
        let json = r#"{"a": {"B": [1, "x"]}, "c": true, "d": "2024-03-05"}"#;
        let tree = Format::Yaml.parse(yaml).unwrap();
        assert_eq!(Format::Toml.parse(toml).unwrap(), tree);
        assert_eq!(Format::Json.parse(json).unwrap(), tree);
        assert_eq!(tree.get("A").get("b").items()[0].number(), Some(1.0));
    }

    #[test]
    fn an_error_has_its_line() {
        for (format, text) in [
            (Format::Yaml, "a: 1\nb: 2\nc: d: e\n"),
            (Format::Toml, "a = 1\nb = 2\nc = \n"),
            (Format::Json, "{\n\"a\": 1,\n\"b\" 2}"),
        ] {
            assert_eq!(format.parse(text).unwrap_err().line, 3, "{text}");
        }
    }

    #[test]
    fn tables_merge_and_lists_replace() {
        let parse = |text| Format::Yaml.parse(text).unwrap();
        let merged = parse("a: {B: 1}\nl: [1]").over(&parse("A: {b: 2, c: 3}\nl: [2, 3]"));
        assert_eq!(merged, parse("A: {b: 1, c: 3}\nl: [1]"));
    }
}
