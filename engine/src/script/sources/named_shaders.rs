//! The shaders that a script has named, and which of the names beside them became parameters.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::shader::ShaderFile;
use crate::watch::Watch;

pub struct NamedShader {
    pub file: Arc<ShaderFile>,
    /// The shader's files. They are kept out of the script's own watch, so that an edit to a shader
    /// does not run the script again.
    pub watch: Watch,
    undeclared: OnceCell<BTreeSet<String>>,
    /// For each field that the script has named beside the shader, whether it became a parameter.
    decisions: RefCell<BTreeMap<String, bool>>,
}

impl NamedShader {
    pub fn new(file: ShaderFile, watch: Watch) -> Self {
        // The files count as inputs from now on, even in frames that are not drawn. The compiler
        // reports any fault in them.
        file.read(&watch).ok();
        Self {
            file: file.into(),
            watch,
            undeclared: OnceCell::new(),
            decisions: RefCell::default(),
        }
    }

    /// Whether the shader uses a field's name without declaring it.
    pub fn takes_name(&self, field: &str) -> bool {
        let read = || self.file.undeclared_names(&self.watch).unwrap_or_default();
        let takes = self.undeclared.get_or_init(read).contains(field);
        self.decisions.borrow_mut().insert(field.into(), takes);
        takes
    }

    /// Whether an edit has turned one of those fields into a parameter, or the reverse.
    pub fn has_changed_parameters(&self) -> bool {
        let decisions = self.decisions.borrow();
        let differs = |now: BTreeSet<String>| {
            decisions.iter().any(|(field, &was_taken)| now.contains(field) != was_taken)
        };
        !decisions.is_empty()
            && self.watch.has_changed()
            && self.file.undeclared_names(&self.watch.fresh()).is_ok_and(differs)
    }
}
