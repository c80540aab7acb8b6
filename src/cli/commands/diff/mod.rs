mod side;

use std::borrow::Cow;
use std::convert::Infallible;

use self::side::{Side, Sides};
use super::{PageFormat, positive};
use crate::analyze::compare::effects::{Effects, FEW};
use crate::analyze::compare::likeness::Classes;
use crate::analyze::compare::survey::{Limit, Survey};
use crate::analyze::compare::{Comparison, Depth, Version, differing};
use crate::cli::console;
use crate::cli::failure::{Outcome, gate};
use crate::cli::old_side::OldSide;
use crate::cli::project::Paths;
use crate::diagnostic::{Diagnostic, RuleId};
use crate::emit::decompile::shipped;
use crate::lint::diff::{Policy, Revisions, Waiver, lint_diff, waivers};
use crate::model::Kind;
use crate::model::catalog::Catalog;
use crate::model::settings::Settings;
use crate::report::changes::{self, Extent, Review, json};
use crate::report::findings::{Summary, human};
use crate::report::page::{Page, markdown};
use crate::workspace::{Purpose, Snapshot};

const MOST_FINDINGS: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    /// The old side: a git revision, a folder, a file or a .lootb
    #[arg(long, value_name = "REF_OR_PATH")]
    against: String,
    /// Fail when a figure moves by more than this percentage of its old value
    #[arg(long, value_name = "PCT", value_parser = positive)]
    max_change: Option<f64>,
    /// Let removed ids and shortened tracks through, as warnings
    #[arg(long)]
    allow_breaking: bool,
    /// Let --max-change pass although part of the old side could not be read
    #[arg(long)]
    allow_unread: bool,
    /// List every change, not only the largest
    #[arg(long)]
    all: bool,
    /// How to print the changes
    #[arg(long, value_enum, default_value = "human")]
    format: PageFormat,
}

pub fn run(args: Args) -> Outcome {
    let config = args.paths.config()?;
    let new = args.paths.load(None, Purpose::Explore)?;
    let old = OldSide::read(&args.against, &args.paths, &config, &new)?;
    let sides = Sides {
        old: Side::new(old.sources.as_ref()),
        new: Side::new(new.compilation()),
        read_from: &old,
        against: &args.against,
    };
    // Sources hold more than is compiled, which must not count as an edit against a `.lootb`.
    let both_have_sources = sides.old.has_sources() && sides.new.has_sources();
    let [before, after] = [&old.catalog, new.catalog()]
        .map(|catalog| if both_have_sources { Cow::Borrowed(catalog) } else { Cow::Owned(shipped(catalog)) });

    let diff = Diff::new(&args, &sides, &config.settings, &before, &after);
    let errors = match args.format {
        PageFormat::Json => diff.print_json()?,
        PageFormat::Markdown | PageFormat::Human => diff.print_page()?,
    };
    gate(errors == 0 && !new.has_errors)
}

/// What `--format markdown` shows when no other flag is given.
pub(super) fn page_of_changes(old: &OldSide, new: &Snapshot, against: &str) -> Page {
    let args = Args {
        paths: Paths { paths: Vec::new() },
        against: against.to_owned(),
        max_change: None,
        allow_breaking: false,
        allow_unread: false,
        all: false,
        format: PageFormat::Markdown,
    };
    let sides = Sides {
        old: Side::new(old.sources.as_ref()),
        new: Side::new(Some(&new.compilation)),
        read_from: old,
        against,
    };
    let diff = Diff::new(&args, &sides, &new.config.settings, &old.catalog, &new.compilation.catalog);
    let (mut page, diagnostics) = diff.page(Extent::Largest);
    add_findings(&mut page, &Summary::of(&diagnostics), MOST_FINDINGS);
    page
}

struct Diff<'d> {
    args: &'d Args,
    sides: &'d Sides<'d>,
    settings: &'d Settings,
    comparison: Comparison<'d>,
    classes: Classes,
    limit: Option<Limit<'d>>,
    waivers: Vec<Waiver>,
}

impl<'d> Diff<'d> {
    fn new(
        args: &'d Args,
        sides: &'d Sides<'d>,
        settings: &'d Settings,
        old: &'d Catalog,
        new: &'d Catalog,
    ) -> Self {
        let differing = differing(old, new);
        let version = |side: &Side<'d>, catalog: &'d Catalog| {
            let on_both_sides =
                differing.iter().filter(|(kind, id)| old.get(*kind, id).and(new.get(*kind, id)).is_some());
            let patches = catalog.patches.keys().map(|id| (Kind::Patch, id));
            let wanted: Vec<_> =
                on_both_sides.copied().chain(patches).chain(side.authorship.with_inner_allows()).collect();
            Version { catalog, written: side.texts(&wanted), resolved: side.resolved() }
        };
        let (before, after) = rayon::join(|| version(&sides.old, old), || version(&sides.new, new));
        let depth = match args.format {
            PageFormat::Json if args.all => Depth::Details,
            PageFormat::Json => Depth::DetailsIfFew,
            PageFormat::Human | PageFormat::Markdown => Depth::Shown,
        };
        let comparison = Comparison::new(&before, &after, depth);
        let exempt = sides.new.authorship.exempt_from(RuleId::MaxChange);
        Self {
            args,
            sides,
            settings,
            classes: Classes::of(&comparison),
            comparison,
            limit: args.max_change.map(|max_change_pct| Limit { max_change_pct, exempt }),
            waivers: waivers(&sides.old.authorship, &before.written, &sides.new.authorship, &after.written),
        }
    }

    fn review<'r>(&'r self, survey: &'r Survey) -> Review<'r> {
        let Args { max_change, allow_breaking, allow_unread, .. } = *self.args;
        let revisions = Revisions {
            old: self.comparison.old,
            new: self.comparison.new,
            comparison: &self.comparison,
            classes: &self.classes,
            survey,
            blind_spots: &self.sides.read_from.blind_spots,
            policy: Policy { max_change_pct: max_change, allow_breaking, allow_unread },
        };
        let verdicts =
            lint_diff(&revisions, &self.sides.old.authorship, &self.sides.new.authorship, self.settings);
        Review::new(revisions, verdicts, &self.waivers, self.sides.against, |sites| self.sides.locate(sites))
    }

    /// Returns the number of errors.
    fn print_json(&self) -> Outcome<usize> {
        let mut errors = 0;
        console::stream(|out| {
            let mut writer = json::Writer::new(out);
            let write = |changes| writer.write_changes(&changes);
            let (survey, written) =
                Survey::run(&self.comparison, self.limit.as_ref(), json::Changes::default, write);
            let review = self.review(&survey);
            errors = Summary::of(&review.diagnostics).errors;
            written.and_then(|()| writer.finish(&review))
        })?;
        Ok(errors)
    }

    /// The changes, and the findings about them.
    fn page(&self, extent: Extent) -> (Page, Vec<Diagnostic>) {
        let twins = self.classes.twins(&self.comparison);
        let new_effects = || Effects::new(&twins, extent.most(FEW));
        let mut effects = new_effects();
        let (survey, Ok(())) = Survey::run(&self.comparison, self.limit.as_ref(), new_effects, |part| {
            effects.absorb(part);
            Ok::<(), Infallible>(())
        });
        let review = self.review(&survey);
        (changes::page(&review, effects, extent), review.diagnostics)
    }

    /// Returns the number of errors.
    fn print_page(&self) -> Outcome<usize> {
        let extent = if self.args.all { Extent::All } else { Extent::Largest };
        let (mut page, diagnostics) = self.page(extent);
        let summary = Summary::of(&diagnostics);
        let most = extent.most(MOST_FINDINGS);
        if matches!(self.args.format, PageFormat::Markdown) {
            add_findings(&mut page, &summary, most);
            console::print(markdown::render(&page, 3))?;
        } else {
            console::page(&page)?;
            print_findings(&summary, most);
        }
        Ok(summary.errors)
    }
}

fn add_findings(page: &mut Page, summary: &Summary<'_>, most: usize) {
    if !summary.diagnostics.is_empty() {
        page.heading(summary.counts());
        summary.add_to(page, most);
    }
}

fn print_findings(summary: &Summary<'_>, most: usize) {
    if summary.diagnostics.is_empty() {
        return;
    }
    let shown: Vec<_> = summary.gravest(most).cloned().collect();
    let hidden = if shown.len() < summary.diagnostics.len() { "; --all shows them all" } else { "" };
    let findings = human::render(&shown, console::stderr_has_colour());
    console::aside(&format!("\n{findings}{}{hidden}.\n", summary.counts()));
}
