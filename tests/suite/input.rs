//! Input, recordings, timers and the maths library.
