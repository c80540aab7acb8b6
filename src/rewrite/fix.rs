//! `--fix`: the findings that have one safe answer.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::apply;
use crate::diagnostic::{FileId, Severity};
use crate::pipeline::Compilation;
use crate::tree::Edit;

/// Fixing a broken entry can bring a further finding to light.
const MOST_ROUNDS: usize = 4;

/// The compilation after fixing, and how many findings were fixed in each file. A file that would
/// still have an error is left as it was.
pub fn fix(original: Compilation, wanted: impl Fn(FileId) -> bool) -> (Compilation, BTreeMap<FileId, usize>) {
    let (mut fixed, mut originals, mut compilation) = (BTreeMap::new(), BTreeMap::new(), original);
    for _ in 0..MOST_ROUNDS {
        let mut edits = BTreeMap::<FileId, (usize, Vec<Edit>)>::new();
        for (_, finding) in compilation
            .findings
            .iter()
            .filter(|(_, finding)| !finding.fix.is_empty() && wanted(finding.place.file))
        {
            let (count, edits) = edits.entry(finding.place.file).or_default();
            *count += 1;
            edits.extend(finding.fix.iter().cloned());
        }
        let rewrite = |(file, (count, edits)): (FileId, (usize, Vec<Edit>))| {
            Some((file, count, apply(compilation.inputs.reader(file), &edits).ok()?))
        };
        let rewritten: Vec<_> = edits.into_par_iter().filter_map(rewrite).collect();
        if rewritten.is_empty() {
            break;
        }
        let mut inputs = compilation.inputs;
        for (file, count, source) in rewritten {
            let before = std::mem::replace(&mut inputs.sources[file], source);
            originals.entry(file).or_insert(before);
            *fixed.entry(file).or_default() += count;
        }
        compilation = Compilation::new(inputs);
    }
    let errors = compilation.findings.iter().filter(|(severity, _)| *severity == Severity::Error);
    let failing: BTreeSet<_> =
        errors.map(|(_, finding)| finding.place.file).filter(|file| fixed.contains_key(file)).collect();
    if failing.is_empty() {
        return (compilation, fixed);
    }
    let mut inputs = compilation.inputs;
    for (file, source) in originals.into_iter().filter(|(file, _)| failing.contains(file)) {
        inputs.sources[file] = source;
        fixed.remove(&file);
    }
    (Compilation::new(inputs), fixed)
}
