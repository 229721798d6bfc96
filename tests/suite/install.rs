//! Installing inkpop as a stranger would. These take what is committed, not the working tree.

use crate::harness::{Folder, Outcome, Picture, ROOT, render_shipped};

/// `install` finds a clone in `checkout`, which is gone when the binary runs.
fn expect_the_demo_after(install: &str) -> Folder {
    let folder = Folder::new();
    let script = format!(
        "git clone --quiet '{ROOT}' checkout; mkdir empty
        {install}
        rm -rf checkout; cd empty; ../bin/inkpop render -o demo.png --size 160x90 --aa off --validate"
    );
    // The dependencies are built once for all of these.
    let built = format!("{}/installs", env!("CARGO_TARGET_TMPDIR"));
    Outcome::of(folder.shell(&script).env("CARGO_TARGET_DIR", built)).expect(0, &[]);
    let demo = Picture::open(&folder.path("empty/demo.png"));
    assert!(demo == render_shipped(None, "--size 160x90 --aa off"));
    folder
}

#[test]
#[ignore = "slow"]
fn an_install_from_git_shows_the_demo() {
    expect_the_demo_after(
        "mv checkout inkpop-install-test
        cargo install --locked --debug --root . --git \"file://$PWD/inkpop-install-test\"
        rm -rf inkpop-install-test \"${CARGO_HOME:-$HOME/.cargo}\"/git/*/inkpop-install-test-*",
    );
}

#[test]
#[ignore = "slow"]
fn an_install_from_the_crate_shows_the_demo_and_its_examples_run() {
    let folder = expect_the_demo_after(
        "cargo package --locked --no-verify --manifest-path checkout/Cargo.toml --target-dir .
        tar -xf package/*.crate; mv inkpop-* crate
        cargo install --locked --debug --root . --path crate --bins --examples
        (cd crate; ../bin/to_memory >../pixels; ../bin/own_pass ../pass.png); rm -rf crate",
    );
    let name = format!("package/inkpop-{}.crate", env!("CARGO_PKG_VERSION"));
    let bytes = folder.path(&name).metadata().unwrap().len();
    println!("the crate has {bytes} bytes");
    assert!(bytes < 10_000_000);
    assert_eq!(std::fs::read_to_string(folder.path("pixels")).unwrap().lines().count(), 3);
    let pass = Picture::open(&folder.path("pass.png"));
    assert!((100_000..220_000).contains(&pass.count(|[r, g, b, _]| r == g && g == b)));
}
