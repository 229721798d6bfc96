//! The steps that undo and redo walk through.

use super::edits::NewValue;

/// A field's change from one edit to another. None stands for the script's own value.
#[derive(Clone)]
pub struct Step {
    pub target: usize,
    pub field: String,
    pub before: Option<NewValue>,
    pub after: Option<NewValue>,
}

#[derive(Default)]
pub struct History {
    /// A gesture holds the steps of one drag, click or typed value.
    done: Vec<Vec<Step>>,
    undone: Vec<Vec<Step>>,
    /// Whether the next step joins the last gesture.
    is_open: bool,
}

impl History {
    pub fn end_gesture(&mut self) {
        self.is_open = false;
    }

    pub fn record(&mut self, step: Step) {
        self.undone.clear();
        let was_open = std::mem::replace(&mut self.is_open, true);
        let gesture = match self.done.last_mut() {
            Some(gesture) if was_open => gesture,
            _ => self.done.push_mut(Vec::new()),
        };
        match gesture.iter_mut().find(|one| one.target == step.target && one.field == step.field) {
            Some(earlier) => earlier.after = step.after,
            None => gesture.push(step),
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The steps that take the last gesture back.
    pub fn undo(&mut self) -> Vec<Step> {
        self.end_gesture();
        reverse_last(&mut self.done, &mut self.undone)
    }

    pub fn redo(&mut self) -> Vec<Step> {
        self.end_gesture();
        reverse_last(&mut self.undone, &mut self.done)
    }

    /// Follows a change of the script's own value for a field, so that undo can bring the old one back.
    pub fn rebase(&mut self, target: usize, field: &str, [old, new]: [Option<NewValue>; 2]) {
        let steps = self.done.iter_mut().chain(&mut self.undone).flatten();
        for step in steps.filter(|step| step.target == target && step.field == field) {
            for value in [&mut step.before, &mut step.after] {
                if value.is_none() {
                    value.clone_from(&old);
                } else if *value == new {
                    *value = None;
                }
            }
        }
    }

    /// Drops the steps of an object that the inspector made, once the script makes it.
    pub fn forget(&mut self, target: usize) {
        let named = Some(NewValue::Target(target));
        for gestures in [&mut self.done, &mut self.undone] {
            gestures.retain_mut(|steps| {
                steps.retain(|step| {
                    step.target != target && step.before != named && step.after != named
                });
                !steps.is_empty()
            });
        }
    }
}

fn reverse_last(from: &mut Vec<Vec<Step>>, to: &mut Vec<Vec<Step>>) -> Vec<Step> {
    let Some(mut steps) = from.pop() else { return Vec::new() };
    steps.reverse();
    steps.iter_mut().for_each(|step| std::mem::swap(&mut step.before, &mut step.after));
    to.push_mut(steps).clone()
}
