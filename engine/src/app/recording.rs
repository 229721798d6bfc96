//! A run's input as a file.
