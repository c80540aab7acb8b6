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
    let concern = |(id, track): (&Id, &catalog::Track)| {
        let (before, after) = (revisions.old.tracks.get(id)?.costs.len(), track.costs.len());
        (after < before).then(|| {
            let message = format!(
                "track {} now ends at level {after}, but saves may hold up to level {before}",
                id.quoted()
            );
            Concern::new(
                Kind::Track,
                id,
                "max_level",
                message,
                "restore the levels, or migrate the saves and pass `--allow-breaking`",
            )
        })
    };
    revisions.new.tracks.iter().filter_map(concern).collect()
}
