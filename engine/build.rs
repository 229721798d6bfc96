//! Links the libraries that a distribution's shaderc leaves out, and watches the embedded folders.

use std::env;
use std::path::Path;

/// In link order. Which of them exist depends on the version of glslang.
const SPLIT_LIBRARIES: [&str; 9] = [
    "glslang",
    "MachineIndependent",
    "OSDependent",
    "GenericCodeGen",
    "OGLCompiler",
    "SPIRV",
    "HLSL",
    "SPIRV-Tools-opt",
    "SPIRV-Tools",
];

/// The stack of a main thread on Linux and macOS, which Lua's recursion needs.
const STACK_BYTES: usize = 8 << 20;

fn link_for_windows(toolchain: &str) {
    if toolchain == "msvc" {
        return println!("cargo::rustc-link-arg=/STACK:{STACK_BYTES}");
    }
    println!("cargo::rustc-link-arg=-Wl,--stack,{STACK_BYTES}");
    // shaderc-sys names no C++ library for MinGW.
    println!("cargo::rustc-link-lib=stdc++");
}

fn main() {
    println!("cargo::rerun-if-changed=shaders");
    println!("cargo::rerun-if-changed=scripts");

    // The Vulkan SDK's shaderc and one built from source are complete as they are.
    let chosen_by_user = ["VULKAN_SDK", "SHADERC_LIB_DIR"].map(|name| {
        println!("cargo::rerun-if-env-changed={name}");
        env::var_os(name).is_some()
    });
    let target = |part| env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    if target("OS") == "windows" {
        return link_for_windows(&target("ENV"));
    }
    if chosen_by_user.contains(&true) || target("OS") != "linux" {
        return;
    }
    let multiarch = format!("/usr/lib/{}-linux-gnu", target("ARCH"));
    let holds =
        |folder: &str, library: &str| Path::new(folder).join(format!("lib{library}.a")).exists();
    let folders = [multiarch.as_str(), "/usr/lib64", "/usr/lib"];
    if let Some(folder) = folders.into_iter().find(|folder| holds(folder, "shaderc_combined")) {
        // Debian's shaderc comes without them, and the linker would list thousands of symbols.
        let is_debian = folder == multiarch;
        if is_debian && !(holds(folder, "glslang") && holds(folder, "SPIRV-Tools")) {
            println!(
                "cargo::error=shaderc needs more libraries; run: apt install glslang-dev spirv-tools"
            );
        }
        println!("cargo::rustc-link-search=native={folder}");
        for library in SPLIT_LIBRARIES.into_iter().filter(|library| holds(folder, library)) {
            println!("cargo::rustc-link-lib=static={library}");
        }
    }
}
