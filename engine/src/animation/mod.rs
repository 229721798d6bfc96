//! Poses a model: clips, inverse kinematics, humanoids and their retargeting, and the rigs of avatars.
//! It works on plain data, and knows nothing of scenes.

pub mod humanoid;
pub mod idle;
pub mod ik;
pub mod mmd_posing;
pub mod pose;
pub mod retarget;
pub mod rig;
mod root_motion;
pub mod two_bone_ik;

pub use humanoid::Humanoid;
pub use idle::idle;
pub use pose::Pose;
pub use retarget::retarget;
pub use root_motion::in_place;
