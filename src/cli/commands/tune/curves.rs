//! A track's cost curves as they are written, and the edit that moves each.

use crate::analyze::tidy;
use crate::analyze::tune::cost::Knob;
use crate::diagnostic::Place;
use crate::model::Id;
use crate::model::authored::{Cost, Definitions, Shape};
use crate::tree::Value;

pub struct WrittenCurve<'d> {
    /// `None` for the track's own.
    pub id: Option<&'d Id>,
    pub shape: &'d Shape,
    place: Place,
    /// How a designer finds it, such as `also[0].cost`.
    label: String,
}

/// One key's new value.
pub struct Setting {
    pub holder: Place,
    pub key: &'static str,
    pub label: String,
    pub before: Value,
    pub after: Value,
}

/// That of the track's `cost` first. A curve that two of its prices name comes once.
pub fn written_curves<'d>(definitions: &'d Definitions, track: &Id) -> Vec<WrittenCurve<'d>> {
    let mut curves: Vec<WrittenCurve<'d>> = Vec::new();
    let track =
        definitions.tracks.iter().find(|written| written.id == *track).expect("a catalog's track is written");
    for (position, cost) in track.body.costs().enumerate() {
        let curve = match (cost, position.checked_sub(1)) {
            (Cost::Named(id), _) if curves.iter().any(|curve| curve.id == Some(id)) => continue,
            (Cost::Named(id), _) => {
                let named = definitions
                    .curves
                    .iter()
                    .find(|curve| curve.id == *id)
                    .expect("a track's curve is written");
                WrittenCurve {
                    id: Some(id),
                    shape: &named.body.shape,
                    place: named.place.clone(),
                    label: format!("curves.{id}"),
                }
            }
            (Cost::Inline(own), None) => WrittenCurve {
                id: None,
                shape: &own.shape,
                place: track.place.child("cost"),
                label: "cost".to_owned(),
            },
            (Cost::Inline(own), Some(further)) => WrittenCurve {
                id: None,
                shape: &own.shape,
                place: track.place.child("also").child(further).child("cost"),
                label: format!("also[{further}].cost"),
            },
        };
        curves.push(curve);
    }
    curves
}

impl WrittenCurve<'_> {
    /// `None` if it stays as it is.
    pub fn setting(&self, knob: Knob, value: f64) -> Option<Setting> {
        let setting = match (self.shape, knob) {
            (Shape { geometric: Some(curve), .. }, Knob::Ratio { .. }) => {
                self.of_geometric("ratio", curve.ratio, value)
            }
            (Shape { geometric: Some(curve), .. }, Knob::Scale) => {
                self.of_geometric("base", curve.base, tidy(curve.base * value))
            }
            _ if value == 1.0 => return None,
            (Shape { values: Some(values), .. }, _) => {
                let scaled = values.iter().map(|cost| tidy(cost.round() * value).round());
                self.own("values", list(values.iter().copied()), list(scaled))
            }
            (Shape { formula, .. }, _) => {
                let formula = &formula.as_ref()?.0;
                self.own("formula", text(formula), text(&scaled_formula(formula, value)))
            }
        };
        (setting.before != setting.after).then_some(setting)
    }

    fn own(&self, key: &'static str, before: Value, after: Value) -> Setting {
        Setting { holder: self.place.clone(), key, label: format!("{}.{key}", self.label), before, after }
    }

    fn of_geometric(&self, key: &'static str, before: f64, after: f64) -> Setting {
        Setting {
            holder: self.place.child("geometric"),
            key,
            label: format!("{}.geometric.{key}", self.label),
            before: Value::number(before),
            after: Value::number(after),
        }
    }
}

/// A formula that was scaled before has its factor changed, and is not wrapped again.
fn scaled_formula(formula: &str, factor: f64) -> String {
    let scaled_before = || {
        let (number, rest) = formula.split_once(" * (")?;
        let inner = rest.strip_suffix(')').filter(|inner| is_balanced(inner))?;
        Some((number.parse::<f64>().ok().filter(|number| number.is_finite())?, inner))
    };
    let (earlier, inner) = scaled_before().unwrap_or((1.0, formula));
    format!("{} * ({inner})", tidy(earlier * factor))
}

fn is_balanced(formula: &str) -> bool {
    let depth = formula.chars().try_fold(0_u32, |depth, letter| match letter {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}

fn list(numbers: impl Iterator<Item = f64>) -> Value {
    Value::List(numbers.map(Value::number).collect())
}

fn text(text: &str) -> Value {
    Value::Text(text.into())
}

/// For a table on the screen.
pub fn spelled(value: &Value) -> String {
    match value {
        Value::List(elements) => format!("[{}]", elements.iter().map(spelled).collect::<Vec<_>>().join(", ")),
        Value::Text(text) => text.to_string(),
        number => number.as_number().map(|number| number.to_string()).unwrap_or_default(),
    }
}
