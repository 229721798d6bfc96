//! `inkpop new`.
