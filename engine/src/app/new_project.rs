//! `inkpop new`.

pub fn create(_: &std::path::Path) -> crate::diagnostic::Result<()> {
    todo!()
}
