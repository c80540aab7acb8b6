//! Small projects that are costly to analyse, in CPU time beside a cold check of the large corpus.

use crate::corpus;
use crate::measure::{lootc, verdict};

const MOST_MEGABYTES: f64 = 400.0;
const LARGEST_REPORT_MEGABYTES: f64 = 10.0;

pub fn run() {
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let folder = scratch.path();
    let cold = lootc(folder, &format!("check {}", corpus::reference(folder).display()), 0);
    println!("cold check: {:.2} CPU s", cold.cpu_seconds);

    corpus::write(&folder.join("world"), &corpus::shared_pool(1));
    corpus::write(&folder.join("edited"), &corpus::shared_pool(5));
    corpus::write(&folder.join("pools"), &corpus::pity_pools());
    corpus::write(&folder.join("family"), &corpus::family());
    let targets = [
        ("diff edited --against world", 5.0),
        ("diff edited --against world --format markdown", 5.0),
        ("diff edited --against world --format json", 5.0),
        ("report world -o report.html", 5.0),
        ("build world", 15.0),
        ("build world --no-stats", 15.0),
        ("stats pools", 2.0),
        ("check family", 1.0),
    ];
    for (command, most) in targets {
        let cost = lootc(folder, command, 0);
        let ratio = cost.cpu_seconds / cold.cpu_seconds;
        let met = verdict(ratio <= most && cost.megabytes < MOST_MEGABYTES);
        println!(
            "{command:<46} {:>6.2} CPU s ({ratio:>4.1}×, at most {most}) {:>4.0} MB {met}",
            cost.cpu_seconds, cost.megabytes
        );
    }
    let report = folder.join("report.html").metadata().expect("the report").len() as f64 / 1e6;
    println!("report.html: {report:.1} MB {}", verdict(report < LARGEST_REPORT_MEGABYTES));
}
