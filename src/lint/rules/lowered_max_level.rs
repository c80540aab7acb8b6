use crate::lint::diff::Site;
use crate::lint::prelude::*;

pub const RULE: Rule = Rule {
    id: RuleId::LoweredMaxLevel,
    level: Level::Error,
    summary: "In `diff`, a track with fewer levels",
    explanation: "Players who bought the higher levels lose them without a refund. `--allow-breaking` lets it through.",
    bad: "\
tracks:
  - { id: hp, currency: gold, max_level: 5, cost: { formula: 10 * level } }",
    good: "\
tracks:
  - { id: hp, currency: gold, max_level: 3, cost: { formula: 10 * level } }",
    check_diff: Some(check_diff),
    applies_to: Subject::Diff,
    ..Rule::BASE
};

fn check_diff(revisions: &Revisions<'_>) -> Vec<Concern> {
    let mut concerns = Vec::new();
    for (id, track) in &revisions.new.tracks {
        let before = revisions.old.tracks.get(id).map_or(0, |old| old.costs.len());
        let after = track.costs.len();
        if after < before {
            let message = format!(
                "track {} now ends at level {after}, but saves may hold up to level {before}",
                id.quoted()
            );
            let help = "restore the levels, or migrate the saves and pass `--allow-breaking`";
            concerns.push(Concern::new(Site::key(Kind::Track, id, "max_level"), message, help));
        }
    }
    concerns
}
