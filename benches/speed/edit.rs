//! Findings after one file has changed, beside a cold check.

use lootc::compiler::{Disk, Source, Workspace};

use crate::corpus;
use crate::measure::{best_of, lootc, verdict};

pub fn run() {
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let folder = corpus::reference(scratch.path());
    let cold = lootc(scratch.path(), &format!("check {}", folder.display()), 0);

    let mut workspace = Workspace::open(Disk, &folder);
    assert!(workspace.snapshot().expect("the corpus").diagnostics().is_empty());
    let files = std::fs::read_dir(&folder).expect("the corpus").flatten();
    let file = files.map(|file| file.path()).max().expect("the corpus has files");
    let text = std::fs::read_to_string(&file).expect("the corpus is text");

    // Each edit makes a mistake, so that the time includes locating a finding and freeing the snapshot.
    let mut edits = 0;
    let after_an_edit = best_of(20, || {
        edits += 1;
        workspace
            .set_file(Source::new(&file, text.replacen("item: item_", &format!("item: typo{edits}_"), 1)));
        assert_eq!(workspace.snapshot().expect("the corpus").diagnostics().len(), 1);
    });
    let ratio = cold.seconds / after_an_edit;
    println!("cold check: {:.3} s", cold.seconds);
    println!(
        "one file changed: {after_an_edit:.4} s, {ratio:.1}× faster (at least 10: {})",
        verdict(ratio >= 10.0)
    );
}
