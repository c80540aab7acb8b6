//! The `[[sheets]]` settings.

use serde::Deserialize;

/// How some of a project's spreadsheets spell what lootc reads.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SheetMapping {}
