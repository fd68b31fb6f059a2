//! The Debian package, and the manual page in it.

use crate::workshop::Workshop;

#[test]
fn the_packaged_compiler_builds_a_library_program() {
    let shop =
        Workshop::with(&[("p.pas", "uses SysUtils; begin WriteLn(Format('%.3d', [7])) end.")]);
    shop.shell("\"$ROOT/packaging/make-deb\" $WAGER . none && dpkg-deb --extract wager_*.deb root")
        .succeeds();
    let depends = shop.shell("dpkg-deb --field wager_*.deb Depends").succeeds().stdout;
    assert!(
        ["libllvm22", "lld-22", "fpc-source"].iter().all(|it| depends.contains(it)),
        "{depends}"
    );
    assert!(shop.path("root/usr/share/man/man1/wager.1.gz").exists());
    shop.shell("root/usr/bin/wager run p.pas").prints("007\n");
    let complete =
        "PATH=$PWD/root/usr/bin:$PATH bash -c '. root/usr/share/bash-completion/completions/wager
        COMP_WORDS=(wager build --bu); COMP_CWORD=2; _wager; echo $COMPREPLY'";
    shop.shell(complete).prints("--build-mode\n");
}

#[test]
fn the_manuals_name_every_option() {
    let manuals = [
        include_str!("../../packaging/wager.1").replace("\\-", "-"),
        include_str!("../../docs/command-line.md").into(),
    ];
    let shop = Workshop::with(&[]);
    for command in ["build", "run", "check", "test", "new"] {
        let help = shop.wager(&format!("{command} --help")).succeeds().stdout;
        for option in
            help.split_whitespace().filter(|word| word.starts_with("--") && *word != "--help")
        {
            assert!(
                manuals.iter().all(|manual| manual.contains(option)),
                "{option} is not documented"
            );
        }
    }
}
