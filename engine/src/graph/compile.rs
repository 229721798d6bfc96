//! From what passes declare to a plan for running them. Pure: no device is involved.

use std::collections::BTreeSet;
use std::fmt;

use glam::Vec4;

use crate::diagnostic::{Result, ensure};
use crate::gpu::{Access, Barrier, ImageDesc, ImageLayout, Load, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Image(ImageDesc),
    Buffer { bytes: u64 },
}

impl Shape {
    /// Without any smaller mip levels.
    fn bytes(self) -> u64 {
        match self {
            Self::Image(desc) => {
                let samples = if desc.is_multisampled { 4 } else { 1 };
                desc.size.as_u64vec2().element_product() * desc.format.bytes_per_texel() * samples
            }
            Self::Buffer { bytes } => bytes,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// Lives within the frame.
    Transient,
    /// Lives outside it, and rests between frames ready for `rests_for`.
    /// `keeps_contents` says whether it arrives with anything worth reading.
    Imported { rests_for: Access, keeps_contents: bool },
}

#[derive(Clone, Debug)]
pub struct ResourceDecl {
    pub name: &'static str,
    pub shape: Shape,
    pub origin: Origin,
    /// What an image that arrives empty holds where no pass has drawn.
    pub clear: Option<Vec4>,
}

#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub resource: usize,
    pub access: Access,
    /// A write that leaves nothing of what was there before.
    pub overwrites: bool,
}

#[derive(Clone, Debug)]
pub struct PassDecl {
    pub name: &'static str,
    /// At most one for each resource.
    pub uses: Vec<Use>,
    /// Whether it runs even if nothing needs what it writes.
    pub has_side_effects: bool,
}

/// The memory behind one imported resource, or behind transient ones that take turns with it.
#[derive(Clone, Debug)]
pub struct Allocation {
    pub name: &'static str,
    pub shape: Shape,
    pub usage: Access,
    pub imported: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub pass: usize,
    pub name: &'static str,
    /// The barriers before the step, each with its allocation.
    pub barriers: Vec<(usize, Barrier)>,
    /// The load and store operations of each of the pass's uses.
    pub operations: Vec<(Load, Store)>,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub steps: Vec<Step>,
    pub allocations: Vec<Allocation>,
    /// The allocation of each resource, unless no step uses it.
    pub allocation_of: Vec<Option<usize>>,
    /// Return imported resources to their rest.
    pub closing_barriers: Vec<(usize, Barrier)>,
}

/// A plan, with the declarations that it refers to.
#[derive(Default)]
pub struct Compiled {
    pub resources: Vec<ResourceDecl>,
    pub passes: Vec<PassDecl>,
    pub plan: Plan,
}

impl Compiled {
    /// The bytes of the resources that the passes with a wanted name read, and of those that they write.
    /// Each resource counts once, and whole.
    pub fn traffic(&self, is_wanted: impl Fn(&str) -> bool + Copy) -> [u64; 2] {
        let names = BTreeSet::from_iter(
            self.plan.steps.iter().map(|step| step.name).filter(|name| is_wanted(name)),
        );
        let total = |name: &str, writes: bool| -> u64 {
            let steps = self.plan.steps.iter().filter(|step| step.name == name);
            let uses = steps.flat_map(|step| &self.passes[step.pass].uses);
            let used = BTreeSet::from_iter(
                uses.filter(|one| one.access.writes() == writes).map(|one| one.resource),
            );
            used.into_iter().map(|resource| self.resources[resource].shape.bytes()).sum()
        };
        [false, true].map(|writes| names.iter().map(|name| total(name, writes)).sum())
    }
}

pub fn compile(resources: &[ResourceDecl], passes: &[PassDecl]) -> Result<Plan> {
    let mut plan = Plan { steps: keep_needed_passes(resources, passes), ..Plan::default() };
    choose_loads(&mut plan, resources, passes)?;
    allocate(&mut plan, resources, passes);
    place_barriers(&mut plan, resources, passes);
    Ok(plan)
}

/// Walks back from the imported resources. A write is stored only if something later needs it.
fn keep_needed_passes(resources: &[ResourceDecl], passes: &[PassDecl]) -> Vec<Step> {
    let mut needed: Vec<bool> = resources
        .iter()
        .map(|resource| matches!(resource.origin, Origin::Imported { .. }))
        .collect();
    let mut steps = Vec::new();
    for (index, pass) in passes.iter().enumerate().rev() {
        let is_needed = pass.uses.iter().any(|used| used.access.writes() && needed[used.resource]);
        if !is_needed && !pass.has_side_effects {
            continue;
        }
        let operations = pass.uses.iter().map(|used| {
            let store = match (used.access.writes(), needed[used.resource]) {
                (false, _) => Store::ReadOnly,
                (true, true) => Store::Keep,
                (true, false) => Store::Discard,
            };
            needed[used.resource] = !used.overwrites;
            (Load::Keep, store)
        });
        steps.push(Step {
            pass: index,
            name: pass.name,
            barriers: Vec::new(),
            operations: operations.collect(),
        });
    }
    steps.reverse();
    steps
}

fn choose_loads(plan: &mut Plan, resources: &[ResourceDecl], passes: &[PassDecl]) -> Result<()> {
    let arrives_filled = |resource: &ResourceDecl| {
        matches!(resource.origin, Origin::Imported { keeps_contents: true, .. })
    };
    let mut filled: Vec<bool> = resources.iter().map(arrives_filled).collect();
    for step in &mut plan.steps {
        for (used, (load, _)) in passes[step.pass].uses.iter().zip(&mut step.operations) {
            let resource = &resources[used.resource];
            let was_filled = std::mem::replace(&mut filled[used.resource], true);
            ensure!(
                was_filled || used.access.writes(),
                "pass '{}' reads '{}', which no pass has written",
                step.name,
                resource.name
            );
            *load = match resource.clear {
                _ if used.overwrites => Load::Discard,
                _ if was_filled => Load::Keep,
                Some(value) => Load::Clear(value),
                _ => Load::Discard,
            };
        }
    }
    Ok(())
}

/// Transient resources of one shape share an allocation when their lifetimes do not overlap.
fn allocate(plan: &mut Plan, resources: &[ResourceDecl], passes: &[PassDecl]) {
    let uses = || {
        plan.steps
            .iter()
            .enumerate()
            .flat_map(|(at, step)| passes[step.pass].uses.iter().map(move |used| (at, used)))
    };
    let (mut last_use, mut usage) =
        (vec![0; resources.len()], vec![Access::empty(); resources.len()]);
    for (at, used) in uses() {
        last_use[used.resource] = at;
        usage[used.resource] |= used.access;
    }

    plan.allocation_of = vec![None; resources.len()];
    let mut busy_until: Vec<usize> = Vec::new();
    for (at, used) in uses() {
        let ResourceDecl { name, shape, origin, .. } = resources[used.resource];
        let imported = matches!(origin, Origin::Imported { .. }).then_some(used.resource);
        let allocation = *plan.allocation_of[used.resource].get_or_insert_with(|| {
            let is_free = |(old, &until): (&Allocation, &usize)| {
                // A colour target that is also a storage image loses its compression on AMD's GPUs,
                // and some Macs allow no such image of integers.
                let is_mixed =
                    |usage: Access| usage.contains(Access::COLOR_TARGET | Access::COMPUTE_WRITE);
                let own = usage[used.resource];
                let mixes = is_mixed(old.usage | own) && !(is_mixed(old.usage) && is_mixed(own));
                until < at && old.shape == shape && old.imported == imported && !mixes
            };
            plan.allocations.iter().zip(&busy_until).position(is_free).unwrap_or_else(|| {
                plan.allocations.push(Allocation { name, shape, usage: Access::empty(), imported });
                busy_until.push(0);
                busy_until.len() - 1
            })
        });
        busy_until[allocation] = last_use[used.resource];
        plan.allocations[allocation].usage |= used.access;
    }
}

/// What has happened to an allocation that later uses must wait for.
struct History {
    is_image: bool,
    layout: ImageLayout,
    last_write: Access,
    /// The reads since then, all of which can see it.
    reads: Access,
}

impl History {
    fn new(allocation: &Allocation, resources: &[ResourceDecl]) -> Self {
        let (layout, last_write, reads) =
            match allocation.imported.map(|resource| resources[resource].origin) {
                Some(Origin::Imported { rests_for, keeps_contents }) => (
                    if keeps_contents { rests_for.layout() } else { ImageLayout::Undefined },
                    Access::empty(),
                    rests_for,
                ),
                _ => (ImageLayout::Undefined, Access::ANYTHING, Access::empty()),
            };
        Self { is_image: matches!(allocation.shape, Shape::Image(_)), layout, last_write, reads }
    }

    fn advance(&mut self, to: Access, keep_contents: bool) -> Option<Barrier> {
        let layout = if keep_contents { self.layout } else { ImageLayout::Undefined };
        let barrier = Barrier { from: self.last_write | self.reads, to, layout };
        let transitions = self.is_image && layout != to.layout();
        self.layout = to.layout();
        if to.writes() {
            (self.last_write, self.reads) = (to, Access::empty());
        } else if transitions {
            // A change of layout is a write too, which only the readers that it names can see.
            self.reads = to;
        } else if self.reads.contains(to) {
            return None;
        } else {
            self.reads |= to;
        }
        Some(barrier)
    }
}

fn place_barriers(plan: &mut Plan, resources: &[ResourceDecl], passes: &[PassDecl]) {
    let mut histories: Vec<History> =
        plan.allocations.iter().map(|allocation| History::new(allocation, resources)).collect();
    let mut opening = Vec::new();
    for step in &mut plan.steps {
        for (used, (load, _)) in passes[step.pass].uses.iter().zip(&step.operations) {
            let allocation =
                plan.allocation_of[used.resource].expect("every resource in use has an allocation");
            let barrier = histories[allocation].advance(used.access, *load == Load::Keep);
            // Those that wait only for the frame before go together at the start. Later they would
            // also wait for this frame's passes, which may then not overlap.
            let opens = barrier.is_some_and(|barrier| barrier.from == Access::ANYTHING);
            let list = if opens { &mut opening } else { &mut step.barriers };
            list.extend(barrier.map(|barrier| (allocation, barrier)));
        }
    }
    if let Some(first) = plan.steps.first_mut() {
        first.barriers.append(&mut opening);
    }
    for (index, (allocation, history)) in plan.allocations.iter().zip(&mut histories).enumerate() {
        if let Some(Origin::Imported { rests_for, .. }) =
            allocation.imported.map(|resource| resources[resource].origin)
        {
            // The next frame waits only for `rests_for`, so any other read must be over by then.
            let others = Barrier {
                from: history.last_write | history.reads,
                to: rests_for,
                layout: history.layout,
            };
            let has_other_reads = !rests_for.contains(history.reads);
            let barrier = history.advance(rests_for, true).or(has_other_reads.then_some(others));
            plan.closing_barriers.extend(barrier.map(|barrier| (index, barrier)));
        }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names =
            |access: Access| access.iter_names().map(|flag| flag.0).collect::<Vec<_>>().join("+");
        let steps = self.steps.iter().map(|step| (step.name, &step.barriers));
        for (name, barriers) in steps.chain([("end", &self.closing_barriers)]) {
            writeln!(formatter, "{name}")?;
            for (allocation, Barrier { from, to, .. }) in barriers {
                writeln!(
                    formatter,
                    "  {}: {} -> {}",
                    self.allocations[*allocation].name,
                    names(*from),
                    names(*to)
                )?;
            }
        }
        Ok(())
    }
}
