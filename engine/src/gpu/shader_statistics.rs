//! What a driver reports about the machine code of a pipeline.

use std::collections::BTreeMap;
use std::ffi::CStr;

use ash::{khr, vk};
use serde::Serialize;

use super::Pipeline;
use crate::diagnostic::Result;

/// One compiled program of a pipeline. A driver may merge stages, or compile one in several ways.
#[derive(Clone, Debug, Serialize)]
pub struct ShaderStatistics {
    pub name: String,
    /// By the driver's own names, which differ between drivers.
    pub values: BTreeMap<String, f64>,
}

impl ShaderStatistics {
    /// The first of these that the driver reports.
    fn first_of(&self, names: &[&str]) -> Option<f64> {
        let named = |name: &&str| self.values.iter().find(|one| one.0.eq_ignore_ascii_case(name));
        names.iter().find_map(named).map(|one| *one.1)
    }

    /// The registers of one invocation.
    pub fn registers(&self) -> Option<f64> {
        self.first_of(&["VGPRs", "numUsedVgprs", "Register Count", "Number of GPRs", "GPRs"])
    }

    pub fn instructions(&self) -> Option<f64> {
        self.first_of(&["Instructions", "Instruction Count"])
    }

    /// The registers of one invocation that did not fit, and went to memory.
    pub fn spills(&self) -> Option<f64> {
        self.first_of(&["Spilled VGPRs", "Spill Count", "Spills"])
    }
}

impl Pipeline {
    /// Empty unless the device was opened for `shader_statistics`, and its driver reports them.
    pub fn statistics(&self) -> Result<Vec<ShaderStatistics>> {
        if !self.device.limits.shader_statistics {
            return Ok(Vec::new());
        }
        let (instance, device) = (&self.device.instance.raw, &self.device.raw);
        let driver = khr::pipeline_executable_properties::Device::new(instance, device);
        let text = |text: Result<&CStr, _>| text.unwrap_or_default().to_string_lossy().into_owned();
        let entry = |statistic: &vk::PipelineExecutableStatisticKHR| {
            use vk::PipelineExecutableStatisticFormatKHR as Kind;
            // SAFETY: the format says which field of the union the driver has written.
            let value = unsafe {
                match statistic.format {
                    Kind::BOOL32 => statistic.value.b32.into(),
                    Kind::INT64 => statistic.value.i64 as f64,
                    Kind::UINT64 => statistic.value.u64 as f64,
                    _ => statistic.value.f64,
                }
            };
            (text(statistic.name_as_c_str()), value)
        };
        let pipeline = vk::PipelineInfoKHR::default().pipeline(self.raw);
        // SAFETY: the extension is enabled, and the pipeline is live.
        let executables = unsafe { driver.get_pipeline_executable_properties(&pipeline) }?;
        let describe = |(index, executable): (u32, vk::PipelineExecutablePropertiesKHR)| {
            let which =
                vk::PipelineExecutableInfoKHR::default().pipeline(self.raw).executable_index(index);
            // SAFETY: the pipeline was made to keep its statistics, and has this executable.
            let statistics = unsafe { driver.get_pipeline_executable_statistics(&which) }?;
            let values = statistics.iter().map(entry).collect();
            Ok(ShaderStatistics { name: text(executable.name_as_c_str()), values })
        };
        (0..).zip(executables).map(describe).collect()
    }
}
