//! The settings of the controls. They are kept in the page's address, so each tab has its own.

use serde_json::{Value, json};

use super::query::Query;
use crate::analyze::Conditions;
use crate::cli::commands::percent;
use crate::model::Id;
use crate::model::catalog::{Catalog, Domain, Given};
use crate::runtime::bonus::Bonus;

const PARAM_PREFIX: &str = "given.";

#[derive(Clone, PartialEq)]
pub struct View {
    drop_bonus: Bonus,
    /// `None` for the default.
    profile: Option<Id>,
    pub given: Given,
    /// A sentence for each setting that does not fit the content, as after an edit that removes a parameter.
    pub ignored: Vec<String>,
}

impl View {
    pub fn read(query: &Query, catalog: &Catalog) -> Self {
        let mut view =
            Self { drop_bonus: Bonus::NONE, profile: None, given: Given::default(), ignored: Vec::new() };
        for (name, typed) in query.fields() {
            if let Err(reason) = view.set(name, typed, catalog) {
                view.ignored.push(format!("A setting is ignored: {}.", reason.replace('`', "")));
            }
        }
        view
    }

    fn set(&mut self, name: &str, typed: &str, catalog: &Catalog) -> Result<(), String> {
        if let Some(id) = name.strip_prefix(PARAM_PREFIX).map(Id::new) {
            let param = catalog.params.get(&id).ok_or(format!("there is no parameter {}", id.quoted()))?;
            let value = param
                .domain
                .read(&id, typed)
                .map_err(|misfit| format!("{}; {}", misfit.message, misfit.help))?;
            self.given.set(&id, value);
        } else if name == "drop_bonus" {
            let pct = percent(typed).map_err(|reason| format!("for the drop bonus, {reason}"))?;
            self.drop_bonus = Bonus::from_pct(pct);
        } else if name == "profile" {
            let id = Id::new(typed);
            if !catalog.profiles.contains_key(&id) {
                return Err(format!("there is no profile {}", id.quoted()));
            }
            self.profile = Some(id);
        }
        Ok(())
    }

    pub fn conditions(&self, catalog: &Catalog) -> Conditions {
        let profile = self.profile.as_ref().map(|id| catalog.profiles[id].clone());
        let plain = Conditions::plain(catalog);
        Conditions { drop_bonus: self.drop_bonus, profile: profile.unwrap_or(plain.profile), ..plain }
    }

    /// The `Control`s of `controls.js`.
    pub fn controls(&self, catalog: &Catalog) -> Vec<Value> {
        let cap = self.conditions(catalog).profile.rules.drop_bonus_cap.pct();
        let mut controls = vec![json!({
            "name": "drop_bonus", "label": "drop bonus, %", "kind": "percent", "min": 0, "max": cap, "usual": "0",
        })];
        controls.extend(profile_control(catalog));
        for (id, param) in &catalog.params {
            let mut control = match &param.domain {
                Domain::Number { min, max } => json!({ "kind": "number", "min": min, "max": max }),
                Domain::Choice { values } => json!({ "kind": "choice", "values": values }),
                Domain::Flag => json!({ "kind": "flag" }),
            };
            control["name"] = format!("{PARAM_PREFIX}{id}").into();
            control["label"] = id.as_str().into();
            control["usual"] = param.domain.spell(param.default).into();
            controls.push(control);
        }
        controls
    }
}

/// The empty value stands for the built-in profile, where that is the default.
fn profile_control(catalog: &Catalog) -> Option<Value> {
    let mut values: Vec<_> = catalog.profiles.keys().map(Id::as_str).collect();
    let usual = match values[..] {
        [] => return None,
        [only] => only,
        _ if values.contains(&"default") => "default",
        _ => "",
    };
    if usual.is_empty() {
        values.insert(0, usual);
    }
    Some(json!({ "name": "profile", "label": "profile", "kind": "choice", "values": values, "usual": usual }))
}
