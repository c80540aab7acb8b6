//! The figures of parameters, constants and patches.

use super::Analyzer;
use super::figures::declaration::figures;
use crate::model::Id;

figures! {
    #[derive(Debug)]
    pub struct ParamFigures {
        /// As whole numbers: a choice is its position from 0, and a flag is 0 or 1.
        pub min: f64 => detail(Ratio, "lowest value of {id}"),
        pub max: f64 => detail(Ratio, "highest value of {id}"),
        pub default: f64 => detail(Ratio, "default of {id}"),
    }

    #[derive(Debug)]
    pub struct ConstantFigures {
        pub value: f64 => shown(Ratio, "constant {id}"),
    }

    #[derive(Debug)]
    pub struct PatchFigures {
        pub tables: u64 => shown(Count, "tables that patch {id} applies to"),
    }
}

impl Analyzer<'_> {
    pub fn param(&self, id: &Id) -> ParamFigures {
        let param = &self.catalog.params[id];
        let (min, max) = param.domain.range().into_inner();
        ParamFigures { min: min.into(), max: max.into(), default: param.default.into() }
    }

    pub fn constant(&self, id: &Id) -> ConstantFigures {
        ConstantFigures { value: self.catalog.constants[id].value }
    }

    pub fn patch(&self, id: &Id) -> PatchFigures {
        PatchFigures { tables: self.catalog.patches[id].tables.len() as u64 }
    }
}
